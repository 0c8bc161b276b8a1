/**
 * The passes that NVVM's intrinsics need besides their patterns: reflection, other spellings, loads
 * of read-only memory, and images.
 */
@NullMarked
package dev.jtblgen.ptx.internal.nvvm;

import org.jspecify.annotations.NullMarked;
