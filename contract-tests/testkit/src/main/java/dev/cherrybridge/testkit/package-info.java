/** Abstract JUnit 5 tests of the ports. Extend one in your own tests to check an adapter. */
@NullMarked
package dev.cherrybridge.testkit;

import org.jspecify.annotations.NullMarked;
