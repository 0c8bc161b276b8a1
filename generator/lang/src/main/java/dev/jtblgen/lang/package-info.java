/** Loads TableGen text into immutable records. Start at {@link dev.jtblgen.lang.TableGen}. */
@NullMarked
package dev.jtblgen.lang;

import org.jspecify.annotations.NullMarked;
