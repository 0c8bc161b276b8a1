/**
 * OpenCL's images and samplers: their ids, their metadata and the built-ins that use them. Depends
 * on the modules codegen and ir.
 */
@NullMarked
package dev.jtblgen.amdil.internal.image;

import org.jspecify.annotations.NullMarked;
