/**
 * An error-tolerant parser for text that is being typed. Its result, a sketch, says where the
 * statements and brackets lie, and what kind of name may stand at each token.
 *
 * <p>The parser drops a statement at its first error, and the statement under the caret nearly
 * always has one. A sketch checks nothing and builds no expressions, so every list of tokens has a
 * sketch, which is made in linear time.
 */
@NullMarked
package dev.jtblgen.lsp.internal.assist.sketch;

import org.jspecify.annotations.NullMarked;
