/**
 * Writes searchable tables and their enums as Java. May depend on {@code java}, {@code model} and
 * JavaPoet.
 */
@NullMarked
package dev.jtblgen.emit.internal.search;

import org.jspecify.annotations.NullMarked;
