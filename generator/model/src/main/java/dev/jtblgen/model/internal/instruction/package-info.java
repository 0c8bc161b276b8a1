/**
 * Reads and checks instructions, their operands and their text. May depend on {@code register},
 * {@code common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.instruction;

import org.jspecify.annotations.NullMarked;
