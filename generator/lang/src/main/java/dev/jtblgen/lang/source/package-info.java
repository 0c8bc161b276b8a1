/** Source text, places in it, and the ways to find an included file. */
@NullMarked
package dev.jtblgen.lang.source;

import org.jspecify.annotations.NullMarked;
