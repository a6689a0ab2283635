/** The {@code serve} command: the API and the page on one loopback port, and the features that join them. */
@NullMarked
package dev.cherrybridge.cli.serve;

import org.jspecify.annotations.NullMarked;
