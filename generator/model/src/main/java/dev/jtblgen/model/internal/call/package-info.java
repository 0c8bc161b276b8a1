/** Calling conventions. */
@NullMarked
package dev.jtblgen.model.internal.call;

import org.jspecify.annotations.NullMarked;
