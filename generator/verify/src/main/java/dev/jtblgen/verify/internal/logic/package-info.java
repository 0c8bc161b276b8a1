/** Expressions over bits, and what a rule claims about them. */
@NullMarked
package dev.jtblgen.verify.internal.logic;

import org.jspecify.annotations.NullMarked;
