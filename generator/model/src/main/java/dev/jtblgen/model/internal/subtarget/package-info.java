/** Features, processors and attributes. */
@NullMarked
package dev.jtblgen.model.internal.subtarget;

import org.jspecify.annotations.NullMarked;
