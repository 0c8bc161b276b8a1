/** What the searchable tables that jtblgen generates link against. */
@NullMarked
package dev.jtblgen.mc.search;

import org.jspecify.annotations.NullMarked;
