/**
 * Spelling and arithmetic that the IR shares with the code generator.
 *
 * <p>May depend on the JDK alone.
 */
@NullMarked
package dev.jtblgen.ir.internal;

import org.jspecify.annotations.NullMarked;
