/** Keeps generated sources current: what they were made from, and their committed copies. */
@NullMarked
package dev.jtblgen.outputs.internal;

import org.jspecify.annotations.NullMarked;
