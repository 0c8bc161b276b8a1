/**
 * What templates, references and comparisons need to know of a description beyond its model. May
 * depend on {@code model} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.emit.internal.facts;

import org.jspecify.annotations.NullMarked;
