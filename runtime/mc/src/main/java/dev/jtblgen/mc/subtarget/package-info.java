/** Features, processors and the choice of them. */
@NullMarked
package dev.jtblgen.mc.subtarget;

import org.jspecify.annotations.NullMarked;
