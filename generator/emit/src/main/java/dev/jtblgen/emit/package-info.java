/**
 * Makes Java, text from templates, and comparisons of records. Nothing here writes a file or
 * prints. Start at {@link dev.jtblgen.emit.JavaGenerator}. May depend on its subpackages and {@code
 * dev.jtblgen.lang}.
 */
@NullMarked
package dev.jtblgen.emit;

import org.jspecify.annotations.NullMarked;
