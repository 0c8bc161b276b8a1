/** What all stages share: names, places, operators and limits. */
@NullMarked
package dev.jtblgen.lang.internal.base;

import org.jspecify.annotations.NullMarked;
