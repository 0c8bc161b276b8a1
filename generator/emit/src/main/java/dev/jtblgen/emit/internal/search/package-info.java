/** Writes searchable tables and their enums as Java. */
@NullMarked
package dev.jtblgen.emit.internal.search;

import org.jspecify.annotations.NullMarked;
