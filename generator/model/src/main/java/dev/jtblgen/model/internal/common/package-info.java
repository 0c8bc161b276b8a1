/** What every part of the model shares: names, problems and hooks. May depend on {@code lang}. */
@NullMarked
package dev.jtblgen.model.internal.common;

import org.jspecify.annotations.NullMarked;
