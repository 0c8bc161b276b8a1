/** Turns each kind of rule into claims. */
@NullMarked
package dev.jtblgen.verify.internal.rule;

import org.jspecify.annotations.NullMarked;
