/** The commands of the back ends. */
@NullMarked
package dev.jtblgen.tools.internal;

import org.jspecify.annotations.NullMarked;
