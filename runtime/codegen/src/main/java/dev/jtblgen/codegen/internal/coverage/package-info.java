/**
 * Finds what a target can compile, by giving single operations to the legalizer and the selector.
 */
@NullMarked
package dev.jtblgen.codegen.internal.coverage;

import org.jspecify.annotations.NullMarked;
