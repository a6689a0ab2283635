/**
 * JSON, text rules, and the schemas and decoders behind the methods. For Cherry Bridge's own modules only: anything
 * here may change in any release. Everything is stateless or immutable, and so thread-safe, unless it says otherwise.
 */
@NullMarked
package dev.cherrybridge.protocol.internal;

import org.jspecify.annotations.NullMarked;
