/** The values of operations on at most 64 bits, without allocation. */
@NullMarked
package dev.jtblgen.iss.internal.value;

import org.jspecify.annotations.NullMarked;
