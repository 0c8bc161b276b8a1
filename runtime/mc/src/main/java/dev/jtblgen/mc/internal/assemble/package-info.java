/** Reads assembly into items, and lays those out until every label fits. */
@NullMarked
package dev.jtblgen.mc.internal.assemble;

import org.jspecify.annotations.NullMarked;
