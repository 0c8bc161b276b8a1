/**
 * Finds which compiled classes and methods are still valid after an edit, so that javac compiles
 * only the rest. May depend on ASM.
 */
@NullMarked
package dev.jtblgen.loader.internal.incremental;

import org.jspecify.annotations.NullMarked;
