/**
 * How Java is written: escaping, splitting to fit the class file, and the runtime's names. May
 * depend on {@code model} and JavaPoet.
 */
@NullMarked
package dev.jtblgen.emit.internal.java;

import org.jspecify.annotations.NullMarked;
