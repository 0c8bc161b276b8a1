/** Source text, places in it, and the ways to find an included file. May depend on {@code text}. */
@NullMarked
package dev.jtblgen.lang.source;

import org.jspecify.annotations.NullMarked;
