/** Reads and checks searchable tables, their enums, and the relations between instructions. */
@NullMarked
package dev.jtblgen.model.internal.search;

import org.jspecify.annotations.NullMarked;
