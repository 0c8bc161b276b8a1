/** What the hand-written hooks of a target are given, and helpers for them. */
@NullMarked
package dev.jtblgen.mc.hooks;

import org.jspecify.annotations.NullMarked;
