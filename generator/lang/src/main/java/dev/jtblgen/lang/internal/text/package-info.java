/**
 * Bytes as text, and text as JSON. Every package may use this one, which depends on the JDK alone.
 */
@NullMarked
package dev.jtblgen.lang.internal.text;

import org.jspecify.annotations.NullMarked;
