/**
 * Runs this project and its peers in turn on the same inputs, and prints a table. It may depend on
 * JMH and on any module; none depends on it.
 */
@NullMarked
package dev.jtblgen.benchmarks.internal;

import org.jspecify.annotations.NullMarked;
