/**
 * Finds what an edit leaves of the classes that were compiled before it, so that javac gets only
 * the rest. May depend on ASM.
 */
@NullMarked
package dev.jtblgen.loader.internal.incremental;

import org.jspecify.annotations.NullMarked;
