/** The stages of jcc: clang, the compiler, the assembler, the run time and the linker. */
@NullMarked
package dev.jtblgen.tools.internal.cc;

import org.jspecify.annotations.NullMarked;
