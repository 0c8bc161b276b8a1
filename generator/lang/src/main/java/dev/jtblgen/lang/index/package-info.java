/**
 * The cross references of a load, for editors: what each name in the text declares or refers to.
 * Everything here is immutable and thread-safe.
 */
@NullMarked
package dev.jtblgen.lang.index;

import org.jspecify.annotations.NullMarked;
