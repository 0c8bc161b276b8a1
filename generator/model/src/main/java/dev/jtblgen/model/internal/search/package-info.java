/**
 * Reads and checks searchable tables, their enums, and the relations between instructions. May
 * depend on {@code common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.search;

import org.jspecify.annotations.NullMarked;
