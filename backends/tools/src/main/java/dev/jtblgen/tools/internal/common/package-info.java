/** What several of the commands share. */
@NullMarked
package dev.jtblgen.tools.internal.common;

import org.jspecify.annotations.NullMarked;
