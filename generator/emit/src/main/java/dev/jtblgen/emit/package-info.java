/**
 * Generates Java from a description. Sources in, files and diagnostics out: nothing here reads,
 * writes or prints.
 */
@NullMarked
package dev.jtblgen.emit;

import org.jspecify.annotations.NullMarked;
