/**
 * What programs, hooks and generated code need of a target at run time. This package has what all
 * its subpackages share, and depends on none of them.
 *
 * <ul>
 *   <li>A program starts at {@link dev.jtblgen.mc.registry.TargetRegistry}, and goes on to {@code
 *       subtarget}, {@code register}, {@code instruction} and {@code assembler}.
 *   <li>Hooks use {@code hooks}, {@code asm} and {@link dev.jtblgen.mc.select.Node}.
 *   <li>A member that is marked "for generated code" may change with any release. Nothing else
 *       should call it.
 * </ul>
 *
 * <p>The module depends only on the JDK.
 */
@NullMarked
package dev.jtblgen.mc;

import org.jspecify.annotations.NullMarked;
