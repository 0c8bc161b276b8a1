/** Decides claims, with z3 or by trying values. */
@NullMarked
package dev.jtblgen.verify.internal.solver;

import org.jspecify.annotations.NullMarked;
