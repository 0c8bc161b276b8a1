/**
 * The spelling that the IR shares with its reader and its printer.
 *
 * <p>May depend on the JDK alone.
 */
@NullMarked
package dev.jtblgen.ir.internal;

import org.jspecify.annotations.NullMarked;
