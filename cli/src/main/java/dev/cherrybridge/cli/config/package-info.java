/** Reads the {@code config.yml} of a profile. */
@NullMarked
package dev.cherrybridge.cli.config;

import org.jspecify.annotations.NullMarked;
