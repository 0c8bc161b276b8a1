/**
 * The parts of the AMDIL back end that td/AMDIL cannot express. Depends on {@code internal.image},
 * and on the modules codegen, ir and mc.
 */
@NullMarked
package dev.jtblgen.amdil.internal;

import org.jspecify.annotations.NullMarked;
