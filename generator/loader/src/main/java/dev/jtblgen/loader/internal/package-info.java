/** Brings a target into the running JVM, from its description or from a jar. */
@NullMarked
package dev.jtblgen.loader.internal;

import org.jspecify.annotations.NullMarked;
