package dev.cherrybridge.protocol.agent;

/** A language model of a provider. */
public record Model(String providerId, String modelId, String name) {}
