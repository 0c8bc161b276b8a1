/** Whole targets, and the registry that finds them. */
@NullMarked
package dev.jtblgen.mc.registry;

import org.jspecify.annotations.NullMarked;
