/**
 * Brings a target into the running JVM, from its description or from a jar. May depend on {@code
 * emit}, {@code lang}, {@code mc}, {@code incremental} and the JDK's compiler.
 */
@NullMarked
package dev.jtblgen.loader.internal;

import org.jspecify.annotations.NullMarked;
