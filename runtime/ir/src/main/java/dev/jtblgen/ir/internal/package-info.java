/**
 * The spelling and the limits that the IR shares with its readers and its printer.
 *
 * <p>May depend on the JDK alone.
 */
@NullMarked
package dev.jtblgen.ir.internal;

import org.jspecify.annotations.NullMarked;
