/** What the searchable tables that jtblgen generates link against. Depends on the JDK alone. */
@NullMarked
package dev.jtblgen.mc.search;

import org.jspecify.annotations.NullMarked;
