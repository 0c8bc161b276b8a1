/**
 * Turns selects and compound conditions into branches, in the IR, for a machine on which those are
 * shorter.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code graph} and {@code legalize}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.conditions;

import org.jspecify.annotations.NullMarked;
