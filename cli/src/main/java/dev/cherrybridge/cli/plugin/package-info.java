/** Moving over from the dsh-cherry-bridge plugin. */
@NullMarked
package dev.cherrybridge.cli.plugin;

import org.jspecify.annotations.NullMarked;
