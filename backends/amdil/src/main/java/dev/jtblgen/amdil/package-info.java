/**
 * The AMDIL back end. Its target is found by name, as in {@code CodeGenTarget.find("amdil")}; this
 * package only describes its devices. Depends on the module mc.
 */
@NullMarked
package dev.jtblgen.amdil;

import org.jspecify.annotations.NullMarked;
