/** Encodings, aliases and all else that the assembler needs, with the checks on them. */
@NullMarked
package dev.jtblgen.model.internal.assembly;

import org.jspecify.annotations.NullMarked;
