/** Liveness, coalescing and register allocation. */
@NullMarked
package dev.jtblgen.codegen.internal.allocate;

import org.jspecify.annotations.NullMarked;
