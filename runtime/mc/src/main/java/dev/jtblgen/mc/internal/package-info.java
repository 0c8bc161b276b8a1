/** The wording of errors that several packages share. Depends on the root package. */
@NullMarked
package dev.jtblgen.mc.internal;

import org.jspecify.annotations.NullMarked;
