package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.assist.Candidates.Rank;
import dev.jtblgen.lsp.internal.assist.sketch.Caret;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.lsp4j.CompletionItemKind;

/** Completes the quoted name after {@code include}, one folder at a time. */
final class IncludePaths {
  private IncludePaths() {}

  /**
   * Lists the places that an include is looked for in.
   *
   * @param folders those that {@code -I} gives
   * @param bundled the names of the bundled files
   */
  static Candidates at(Caret caret, List<Path> folders, List<String> bundled) {
    SourceFile file = caret.tokens().file();
    String typed = caret.prefix().substring(1);
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);

    Set<String> entries = new TreeSet<>();
    List<Path> searched = new ArrayList<>(folders);
    file.path().ifPresent(path -> searched.add(path.resolveSibling("")));
    searched.forEach(base -> list(new File(base.toAbsolutePath().toFile(), folder), file, entries));
    for (String name : bundled) {
      if (name.startsWith(folder)) {
        int slash = name.indexOf('/', folder.length());
        entries.add(name.substring(folder.length(), slash < 0 ? name.length() : slash + 1));
      }
    }

    Candidates candidates = new Candidates(segment(caret), caret.offset());
    for (String entry : entries) {
      boolean isFolder = entry.endsWith("/");
      candidates.offer(
          entry,
          isFolder ? Rank.GLOBAL : Rank.LOCAL,
          () ->
              Suggestion.plain(
                  entry, isFolder ? CompletionItemKind.Folder : CompletionItemKind.File));
    }
    return candidates;
  }

  /**
   * Adds the descriptions and subfolders of a folder. It takes a {@link File}, because a {@link
   * Path} would throw for a name that is malformed or unreadable.
   */
  private static void list(File folder, SourceFile includer, Set<String> into) {
    File own = includer.path().map(path -> path.toAbsolutePath().toFile()).orElse(null);
    File[] entries = folder.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      String name = entry.getName();
      if (name.endsWith(".td") && !entry.equals(own)) {
        into.add(name);
      } else if (!name.startsWith(".") && entry.isDirectory()) {
        into.add(name + "/");
      }
    }
  }

  /** The name between slashes or quotes that holds the caret, with the slash after it. */
  private static Span segment(Caret caret) {
    Span quoted = caret.span();
    byte[] bytes = quoted.file().bytes();
    int start = caret.offset();
    while (start > quoted.start() + 1 && bytes[start - 1] != '/') {
      start--;
    }
    // An unclosed string runs to the end of its line, but its name is taken to end at the caret.
    int limit = caret.tokens().isUnclosed(caret.token()) ? caret.offset() : quoted.end() - 1;
    int end = caret.offset();
    while (end < limit && bytes[end] != '/') {
      end++;
    }
    return new Span(quoted.file(), start, end < limit ? end + 1 : end);
  }
}
