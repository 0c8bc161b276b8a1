/** Helpers that the tests of several modules share. It depends only on JUnit. */
@NullMarked
package dev.jtblgen.testing.internal;

import org.jspecify.annotations.NullMarked;
