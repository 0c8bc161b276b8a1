/** Runs this project and its peers in turn on the same inputs, and prints a table. */
@NullMarked
package dev.jtblgen.benchmarks.internal;

import org.jspecify.annotations.NullMarked;
