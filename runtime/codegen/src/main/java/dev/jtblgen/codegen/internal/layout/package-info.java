/**
 * Where a module's values lie in memory, for one target.
 *
 * <p>May depend on the IR and {@code mc}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.layout;

import org.jspecify.annotations.NullMarked;
