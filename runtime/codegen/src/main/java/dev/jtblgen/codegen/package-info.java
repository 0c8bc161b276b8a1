/**
 * Compiles LLVM IR for a target: {@link dev.jtblgen.codegen.CodeGenTarget} makes a {@link
 * dev.jtblgen.codegen.TargetMachine}, and that turns modules into assembly.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code internal.pipeline} and {@code
 * internal.described}. None of those depends on this package.
 */
@NullMarked
package dev.jtblgen.codegen;

import org.jspecify.annotations.NullMarked;
