/** Decoded instructions, what is known of their runs, and their invalidation. */
@NullMarked
package dev.jtblgen.iss.internal.code;

import org.jspecify.annotations.NullMarked;
