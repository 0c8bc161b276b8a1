/**
 * The AMDIL back end: what td/AMDIL cannot say. The classes that start with AMDIL in capitals are
 * generated. Depends on {@code internal.image}, and on the modules codegen, ir and mc.
 */
@NullMarked
package dev.jtblgen.amdil.internal;

import org.jspecify.annotations.NullMarked;
