/**
 * The passes that NVVM's intrinsics need besides their patterns: reflection, other spellings, loads
 * of read-only memory, and images. Depends on the modules codegen, ir and mc.
 */
@NullMarked
package dev.jtblgen.ptx.internal.nvvm;

import org.jspecify.annotations.NullMarked;
