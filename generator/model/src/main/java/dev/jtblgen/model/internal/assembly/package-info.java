/**
 * Encodings, aliases and all else that the assembler needs, with the checks on them. May depend on
 * {@code instruction}, {@code register}, {@code cpp}, {@code common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.assembly;

import org.jspecify.annotations.NullMarked;
