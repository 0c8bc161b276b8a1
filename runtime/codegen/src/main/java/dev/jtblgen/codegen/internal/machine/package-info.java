/**
 * A target's registers, as selection and allocation see them.
 *
 * <p>May depend on {@code mc}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.machine;

import org.jspecify.annotations.NullMarked;
