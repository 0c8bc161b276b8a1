/** The jtblgen command and its actions. */
@NullMarked
package dev.jtblgen.cli.internal;

import org.jspecify.annotations.NullMarked;
