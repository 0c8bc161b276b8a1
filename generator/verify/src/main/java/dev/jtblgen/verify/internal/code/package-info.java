/** Translates the Java in a description to expressions. */
@NullMarked
package dev.jtblgen.verify.internal.code;

import org.jspecify.annotations.NullMarked;
