/**
 * Tools for models: JSON arguments in, one JSON object out. A {@link dev.cherrybridge.tools.Tool} is one class whose
 * {@link dev.cherrybridge.tools.ToolDefinition} yields its schema, its argument checks and its reference page. A
 * {@link dev.cherrybridge.tools.Toolbox} lists and runs tools under the owner's scope.
 */
@NullMarked
package dev.cherrybridge.tools;

import org.jspecify.annotations.NullMarked;
