/**
 * Compiles LLVM IR for a target: {@link dev.jtblgen.codegen.CodeGenTarget} makes a {@link
 * dev.jtblgen.codegen.TargetMachine}, and that turns modules into assembly.
 *
 * <p>May depend on the IR and {@code mc}, and on {@code internal.described} only to hand out the
 * code generator of a described target.
 */
@NullMarked
package dev.jtblgen.codegen;

import org.jspecify.annotations.NullMarked;
