/** The back end of a target that its {@code Machine} record describes. Builds on the pipeline. */
@NullMarked
package dev.jtblgen.codegen.internal.described;

import org.jspecify.annotations.NullMarked;
