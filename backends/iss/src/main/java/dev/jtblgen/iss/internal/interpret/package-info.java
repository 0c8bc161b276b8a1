/** Runs the effects of one instruction. */
@NullMarked
package dev.jtblgen.iss.internal.interpret;

import org.jspecify.annotations.NullMarked;
