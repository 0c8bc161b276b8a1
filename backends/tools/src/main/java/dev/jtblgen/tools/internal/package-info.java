/**
 * The commands of the back ends. Depends on the modules cli, codegen, ir, lang, loader, mc and sim.
 */
@NullMarked
package dev.jtblgen.tools.internal;

import org.jspecify.annotations.NullMarked;
