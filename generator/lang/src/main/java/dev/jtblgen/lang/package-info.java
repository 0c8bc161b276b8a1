/**
 * Loads TableGen text into immutable records. Start at {@link dev.jtblgen.lang.TableGen}. May
 * depend on its subpackages, and otherwise only on the JDK.
 */
@NullMarked
package dev.jtblgen.lang;

import org.jspecify.annotations.NullMarked;
