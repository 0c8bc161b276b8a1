/** Instructions, their operands and their assembly. */
@NullMarked
package dev.jtblgen.model.internal.instruction;

import org.jspecify.annotations.NullMarked;
