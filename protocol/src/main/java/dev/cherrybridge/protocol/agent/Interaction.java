package dev.cherrybridge.protocol.agent;

/** A card with the tool's input, which is JSON text. */
public record Interaction(Card card, Content input) {}
