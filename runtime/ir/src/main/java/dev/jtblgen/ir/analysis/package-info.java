/**
 * Analyses that several passes share. Each result is a snapshot, which a change to the module
 * invalidates.
 *
 * <p>May depend on {@code ir}.
 */
@NullMarked
package dev.jtblgen.ir.analysis;

import org.jspecify.annotations.NullMarked;
