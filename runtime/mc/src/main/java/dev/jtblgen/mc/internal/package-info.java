/** The wording of errors that several packages share. */
@NullMarked
package dev.jtblgen.mc.internal;

import org.jspecify.annotations.NullMarked;
