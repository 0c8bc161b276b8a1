/** The order of the passes, and the points at which a back end adds its own. */
@NullMarked
package dev.jtblgen.codegen.internal.pipeline;

import org.jspecify.annotations.NullMarked;
