/**
 * Deciding where arguments and results are passed. Depends on the root package and {@code
 * register}.
 */
@NullMarked
package dev.jtblgen.mc.call;

import org.jspecify.annotations.NullMarked;
