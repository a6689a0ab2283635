/** Measures Cherry Bridge beside its peers. A new case is one {@code Case} class and a line in {@code Benchmarks}. */
@NullMarked
package dev.cherrybridge.benchmarks;

import org.jspecify.annotations.NullMarked;
