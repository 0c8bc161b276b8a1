/** A checked target, read from records. All checking happens here; emitters only print. */
@NullMarked
package dev.jtblgen.model.internal;

import org.jspecify.annotations.NullMarked;
