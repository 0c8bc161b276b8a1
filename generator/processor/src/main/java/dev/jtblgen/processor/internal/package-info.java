/** The annotation processor: a thin caller of the generator. */
@NullMarked
package dev.jtblgen.processor.internal;

import org.jspecify.annotations.NullMarked;
