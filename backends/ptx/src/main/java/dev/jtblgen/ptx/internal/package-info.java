/**
 * The PTX back end: what td/PTX cannot say. The classes that start with PTX in capitals are
 * generated. Depends on {@code internal.nvvm}, and on the modules codegen, ir and mc.
 */
@NullMarked
package dev.jtblgen.ptx.internal;

import org.jspecify.annotations.NullMarked;
