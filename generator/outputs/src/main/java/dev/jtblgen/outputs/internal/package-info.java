/**
 * Keeps generated sources current: what they were made from, and their committed copies. May depend
 * on java-diff-utils.
 */
@NullMarked
package dev.jtblgen.outputs.internal;

import org.jspecify.annotations.NullMarked;
