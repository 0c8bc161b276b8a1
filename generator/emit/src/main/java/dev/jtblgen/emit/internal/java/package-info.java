/** How Java is written: escaping, splitting to fit the class file, and the runtime's names. */
@NullMarked
package dev.jtblgen.emit.internal.java;

import org.jspecify.annotations.NullMarked;
