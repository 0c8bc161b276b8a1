/** The linker. */
@NullMarked
package dev.jtblgen.link;

import org.jspecify.annotations.NullMarked;
