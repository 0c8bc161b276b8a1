/** Passes from IR to simpler IR, which run before instruction selection. */
@NullMarked
package dev.jtblgen.codegen.internal.transform;

import org.jspecify.annotations.NullMarked;
