/**
 * Java's types, classes and members, and its rules for finding them. May depend on {@code syntax}.
 */
@NullMarked
package dev.jtblgen.loader.internal.baseline.symbols;

import org.jspecify.annotations.NullMarked;
