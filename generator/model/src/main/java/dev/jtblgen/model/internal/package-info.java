/**
 * A checked target, read from records. All checking happens here; emitters only print. May depend
 * on its subpackages and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal;

import org.jspecify.annotations.NullMarked;
