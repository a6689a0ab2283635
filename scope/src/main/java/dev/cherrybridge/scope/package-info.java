/**
 * Which of a host's sessions get the tools. By default none does, and every doubt ends on that side.
 *
 * <p>{@link dev.cherrybridge.scope.ScopePolicy} decides, from the owner's choice in a
 * {@link dev.cherrybridge.scope.ScopeStore} and the directories in a {@link dev.cherrybridge.scope.WorkspaceRegistry}.
 */
@NullMarked
package dev.cherrybridge.scope;

import org.jspecify.annotations.NullMarked;
