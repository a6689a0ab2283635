package dev.cherrybridge.tools.client;

/** A file that a desktop holds whole, and that a message named. */
public record Uploaded(String filename, String mediaType, long byteLength, String uploadId) {}
