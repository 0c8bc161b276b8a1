/**
 * Joins the lanes of vectors again, where a register class holds them and a pattern covers them.
 */
@NullMarked
package dev.jtblgen.codegen.internal.pack;

import org.jspecify.annotations.NullMarked;
