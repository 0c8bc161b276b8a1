/** Only tests: real builds of projects outside this reactor. They depend on the packaged jars. */
@NullMarked
package dev.jtblgen.builds;

import org.jspecify.annotations.NullMarked;
