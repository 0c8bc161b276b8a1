/**
 * Spelling and arithmetic that the IR and its users in this project share. Depends only on the JDK.
 */
@NullMarked
package dev.jtblgen.ir.internal;

import org.jspecify.annotations.NullMarked;
