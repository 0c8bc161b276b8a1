/** The Maven goals. META-INF/maven/plugin.xml declares them, and Maven sets their fields. */
@NullMarked
package dev.jtblgen.maven.internal;

import org.jspecify.annotations.NullMarked;
