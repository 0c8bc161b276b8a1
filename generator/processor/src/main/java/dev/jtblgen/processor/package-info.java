/** What a build script may run from the processor's jar. */
@NullMarked
package dev.jtblgen.processor;

import org.jspecify.annotations.NullMarked;
