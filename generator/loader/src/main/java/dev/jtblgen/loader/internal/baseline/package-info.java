/**
 * A small compiler of the Java that the generator prints, for a JVM that cannot wait for javac. May
 * depend on {@code syntax}, {@code symbols} and ASM.
 */
@NullMarked
package dev.jtblgen.loader.internal.baseline;

import org.jspecify.annotations.NullMarked;
