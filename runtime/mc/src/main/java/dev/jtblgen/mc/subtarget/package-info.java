/**
 * Features, processors and the choice of them. Depends on the root package and {@code internal}.
 */
@NullMarked
package dev.jtblgen.mc.subtarget;

import org.jspecify.annotations.NullMarked;
