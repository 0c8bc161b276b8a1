/**
 * Facts about a function's control flow. Each is a snapshot that a change to the graph outdates.
 */
@NullMarked
package dev.jtblgen.ir.internal.analysis;

import org.jspecify.annotations.NullMarked;
