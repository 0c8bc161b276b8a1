/**
 * The emitters of what describes a target: subtarget, registers, instructions, writer and
 * conventions.
 */
@NullMarked
package dev.jtblgen.emit.internal.tables;

import org.jspecify.annotations.NullMarked;
