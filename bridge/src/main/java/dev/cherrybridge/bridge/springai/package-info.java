/** The tools for Spring AI 1.1 and 2. The application adds {@code spring-ai-model} itself. */
@NullMarked
package dev.cherrybridge.bridge.springai;

import org.jspecify.annotations.NullMarked;
