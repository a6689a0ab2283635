/**
 * Attachments, from desktop 2.1.5 on. Prepare an upload, send its bytes in {@link
 * dev.cherrybridge.protocol.rpc.UploadRecord}s, complete it, poll until it is ready, and name it in a send. An upload
 * outlives its connection: get it, resume it, and go on from its committed offset.
 */
@NullMarked
package dev.cherrybridge.protocol.uploads;

import org.jspecify.annotations.NullMarked;
