/** Where a module's values lie in memory, for one target. */
@NullMarked
package dev.jtblgen.codegen.internal.layout;

import org.jspecify.annotations.NullMarked;
