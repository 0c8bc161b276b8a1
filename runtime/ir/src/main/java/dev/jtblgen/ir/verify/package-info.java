/** Checks that a module is well-formed IR. */
@NullMarked
package dev.jtblgen.ir.verify;

import org.jspecify.annotations.NullMarked;
