/**
 * What the hand-written hooks of a target are given, and helpers for them. Depends on the root
 * package, {@code asm}, {@code instruction} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.hooks;

import org.jspecify.annotations.NullMarked;
