/** Turns a function of IR into a graph of legal nodes. */
@NullMarked
package dev.jtblgen.codegen.internal.lower;

import org.jspecify.annotations.NullMarked;
