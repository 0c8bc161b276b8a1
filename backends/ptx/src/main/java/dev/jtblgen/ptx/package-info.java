/**
 * The PTX back end. Its targets are found by name, as in {@code CodeGenTarget.find("nvptx64")};
 * this package only describes their subtargets. Depends on the module mc.
 */
@NullMarked
package dev.jtblgen.ptx;

import org.jspecify.annotations.NullMarked;
