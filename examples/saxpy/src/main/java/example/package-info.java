/** A kernel that is built, compiled and run from Java. Depends on ir, codegen and sim. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
