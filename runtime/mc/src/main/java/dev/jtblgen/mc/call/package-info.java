/** Deciding where arguments and results are passed. */
@NullMarked
package dev.jtblgen.mc.call;

import org.jspecify.annotations.NullMarked;
