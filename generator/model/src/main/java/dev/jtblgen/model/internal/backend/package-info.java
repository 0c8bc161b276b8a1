/** The hand-written back end that drives a description. */
@NullMarked
package dev.jtblgen.model.internal.backend;

import org.jspecify.annotations.NullMarked;
