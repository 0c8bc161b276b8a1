/** Runs instructions on unknown values. */
@NullMarked
package dev.jtblgen.verify.internal.machine;

import org.jspecify.annotations.NullMarked;
