/** Reads the part of Java's grammar that the baseline compiler takes. May depend on the JDK. */
@NullMarked
package dev.jtblgen.loader.internal.baseline.syntax;

import org.jspecify.annotations.NullMarked;
