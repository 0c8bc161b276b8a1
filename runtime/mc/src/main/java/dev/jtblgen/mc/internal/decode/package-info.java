/** Finds the forms that bytes may have, and reads their operands. */
@NullMarked
package dev.jtblgen.mc.internal.decode;

import org.jspecify.annotations.NullMarked;
