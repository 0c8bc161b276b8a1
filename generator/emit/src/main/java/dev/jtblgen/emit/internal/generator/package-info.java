/**
 * Chains the model and the emitters into one pure function, and traces its output back. May depend
 * on {@code tables}, {@code selection}, {@code search}, {@code java}, {@code model}, {@code lang}
 * and JavaPoet.
 */
@NullMarked
package dev.jtblgen.emit.internal.generator;

import org.jspecify.annotations.NullMarked;
