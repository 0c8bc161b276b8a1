/** The instruction-set simulator of a described machine. */
@NullMarked
package dev.jtblgen.iss;

import org.jspecify.annotations.NullMarked;
