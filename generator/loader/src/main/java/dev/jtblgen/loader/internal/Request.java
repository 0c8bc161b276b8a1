package dev.jtblgen.loader.internal;

import dev.jtblgen.lang.source.SourceFile;
import java.util.List;

/**
 * A description to load.
 *
 * @param includeFolders as {@code -I}
 * @param macros as {@code -D}
 */
public record Request(SourceFile root, List<String> includeFolders, List<String> macros) {}
