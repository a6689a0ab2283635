/** Where an embedding program starts: {@link dev.cherrybridge.bridge.CherryBridge#builder()}. */
@NullMarked
package dev.cherrybridge.bridge;

import org.jspecify.annotations.NullMarked;
