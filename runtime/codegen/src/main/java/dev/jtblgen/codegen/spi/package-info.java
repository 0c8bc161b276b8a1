/**
 * The interface for hand-written back ends. The PTX and AMDIL back ends use nothing else of the
 * code generator, and {@code examples/stack-machine} is a small one to start from.
 *
 * <p>A back end implements two interfaces. Its {@link dev.jtblgen.codegen.spi.Backend} adds passes
 * to the {@link dev.jtblgen.codegen.spi.Pipeline} and prints the module. Its {@link
 * dev.jtblgen.codegen.spi.TargetLowering} says how a function is entered and called, and where its
 * memory is. {@code TargetMachine.of} joins them to the generated tables.
 *
 * <p>May depend on the IR and {@code mc}.
 */
@NullMarked
package dev.jtblgen.codegen.spi;

import org.jspecify.annotations.NullMarked;
