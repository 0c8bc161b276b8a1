/**
 * The emitters of what describes a target: subtarget, registers, instructions, writer and
 * conventions. May depend on {@code java}, {@code model}, {@code lang} and JavaPoet.
 */
@NullMarked
package dev.jtblgen.emit.internal.tables;

import org.jspecify.annotations.NullMarked;
