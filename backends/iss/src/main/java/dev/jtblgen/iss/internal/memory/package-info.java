/** The simulated memories: what is mapped, where its bytes are kept, and who watches them. */
@NullMarked
package dev.jtblgen.iss.internal.memory;

import org.jspecify.annotations.NullMarked;
