/**
 * The Maven goals. META-INF/maven/plugin.xml declares them, and Maven sets their fields. May depend
 * on {@code outputs} and Maven's API.
 */
@NullMarked
package dev.jtblgen.maven.internal;

import org.jspecify.annotations.NullMarked;
