/**
 * Whole targets, and the registry that finds them. Depends on the root package, {@code asm}, {@code
 * assembler}, {@code behaviour}, {@code board}, {@code call}, {@code debug}, {@code instruction},
 * {@code internal}, {@code machine}, {@code register}, {@code select} and {@code subtarget}.
 */
@NullMarked
package dev.jtblgen.mc.registry;

import org.jspecify.annotations.NullMarked;
