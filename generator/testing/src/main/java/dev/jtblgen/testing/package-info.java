/** Helpers that the tests of several modules share. */
@NullMarked
package dev.jtblgen.testing;

import org.jspecify.annotations.NullMarked;
