/** Puts what a Java compiler says of generated code in terms of the description. */
@NullMarked
package dev.jtblgen.emit.internal.javac;

import org.jspecify.annotations.NullMarked;
