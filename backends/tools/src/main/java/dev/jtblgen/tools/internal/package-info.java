/** The commands jllc, jmc, jcc and jsim. The stages of jcc are in the package {@code cc}. */
@NullMarked
package dev.jtblgen.tools.internal;

import org.jspecify.annotations.NullMarked;
