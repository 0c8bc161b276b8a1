/** A kernel that is built, compiled and run from Java. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
