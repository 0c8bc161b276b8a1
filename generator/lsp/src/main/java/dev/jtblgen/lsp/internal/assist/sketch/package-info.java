/**
 * The rough shape of a text that is being typed: where its statements and brackets lie, and what
 * kind of name each place takes.
 *
 * <p>The parser drops a statement at its first error, and the statement under the caret nearly
 * always has one. A sketch checks nothing and builds no expressions, so every list of tokens has a
 * sketch, which is made in linear time.
 */
@NullMarked
package dev.jtblgen.lsp.internal.assist.sketch;

import org.jspecify.annotations.NullMarked;
