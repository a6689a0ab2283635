package dev.cherrybridge.pool;

/**
 * A device's record on both sides of one change. Immutable.
 *
 * @param before the record that was found
 * @param after the record that was stored, with the state of its connection
 */
public record DeviceChange(Device before, DeviceStatus after) {}
