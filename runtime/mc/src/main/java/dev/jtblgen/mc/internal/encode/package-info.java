/** Turns a form and its operands into bytes. */
@NullMarked
package dev.jtblgen.mc.internal.encode;

import org.jspecify.annotations.NullMarked;
