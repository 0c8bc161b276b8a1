/**
 * Puts what a Java compiler says of generated code in terms of the description. May depend on
 * {@code generator}, {@code lang} and {@code javax.tools}.
 */
@NullMarked
package dev.jtblgen.emit.internal.javac;

import org.jspecify.annotations.NullMarked;
