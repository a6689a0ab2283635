/** The main job, shown against the built-in fake desktop. */
@NullMarked
package dev.cherrybridge.cli.demo;

import org.jspecify.annotations.NullMarked;
