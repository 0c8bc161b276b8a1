/**
 * The annotation processor: a thin caller of the generator. May depend on {@code emit}, {@code
 * lang}, {@code outputs} and the JDK's compiler, and names the runtime only as text.
 */
@NullMarked
package dev.jtblgen.processor.internal;

import org.jspecify.annotations.NullMarked;
