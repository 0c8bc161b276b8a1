/**
 * Questions about a module that passes have in common. Each answer is a snapshot that a change to
 * the module outdates.
 *
 * <p>May depend on {@code ir}.
 */
@NullMarked
package dev.jtblgen.ir.analysis;

import org.jspecify.annotations.NullMarked;
