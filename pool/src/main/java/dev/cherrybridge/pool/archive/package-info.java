/**
 * Where the identity and the paired devices are kept: {@code identity.key} and {@code devices.json} of a data
 * directory, in the formats of the dsh-cherry-bridge plugin. Failures are {@link
 * dev.cherrybridge.pool.DeviceStoreException}s, and never quote a file's content.
 */
@NullMarked
package dev.cherrybridge.pool.archive;

import org.jspecify.annotations.NullMarked;
