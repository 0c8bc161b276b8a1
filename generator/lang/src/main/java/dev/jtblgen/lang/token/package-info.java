/**
 * Tokens as plain data, for tools that work on the text. {@link dev.jtblgen.lang.Syntax} makes
 * them. Depends only on the JDK.
 */
@NullMarked
package dev.jtblgen.lang.token;

import org.jspecify.annotations.NullMarked;
