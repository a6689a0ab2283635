/** Cherry Studio's remote protocol as types: identities, addresses and the ports that a transport implements. */
@NullMarked
package dev.cherrybridge.protocol;

import org.jspecify.annotations.NullMarked;
