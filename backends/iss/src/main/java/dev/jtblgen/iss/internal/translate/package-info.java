/** Turns regions of hot instructions into JVM classes, and runs them. */
@NullMarked
package dev.jtblgen.iss.internal.translate;

import org.jspecify.annotations.NullMarked;
