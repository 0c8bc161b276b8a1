/** Only tests: real builds of projects outside this reactor. */
@NullMarked
package dev.jtblgen.builds;

import org.jspecify.annotations.NullMarked;
