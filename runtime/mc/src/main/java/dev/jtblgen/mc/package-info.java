/** What generated code links against. Depends only on the JDK. */
@NullMarked
package dev.jtblgen.mc;

import org.jspecify.annotations.NullMarked;
