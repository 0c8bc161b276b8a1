/**
 * The AMDIL back end: what td/AMDIL cannot say. The classes that start with AMDIL in capitals are
 * generated.
 */
@NullMarked
package dev.jtblgen.amdil.internal;

import org.jspecify.annotations.NullMarked;
