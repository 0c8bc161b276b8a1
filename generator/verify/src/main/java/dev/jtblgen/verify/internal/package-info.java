/** Proves or refutes the rules of a description. */
@NullMarked
package dev.jtblgen.verify.internal;

import org.jspecify.annotations.NullMarked;
