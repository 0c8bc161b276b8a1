/**
 * The integer expressions with which an operand maps its field to its value. The generator both
 * computes them, to check them, and writes them as Java. Depends on no other package.
 */
@NullMarked
package dev.jtblgen.model.internal.formula;

import org.jspecify.annotations.NullMarked;
