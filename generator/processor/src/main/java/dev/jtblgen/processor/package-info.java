/**
 * What a build script may run from the processor's jar. May depend on the {@code jtblgen-outputs}
 * module.
 */
@NullMarked
package dev.jtblgen.processor;

import org.jspecify.annotations.NullMarked;
