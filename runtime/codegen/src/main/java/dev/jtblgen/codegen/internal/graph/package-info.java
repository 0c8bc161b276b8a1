/** A function as blocks of generic operations, between the IR and machine instructions. */
@NullMarked
package dev.jtblgen.codegen.internal.graph;

import org.jspecify.annotations.NullMarked;
