package dev.jtblgen.lsp.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.FileNames;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the descriptions that a text names, without parsing it. A name in a comment or under a
 * false {@code #ifdef} is found too, and loading the root then shows that the file is not included.
 */
final class Mentions {
  private static final Pattern INCLUDE = Pattern.compile("include\\s*+\"([^\"\\r\\n]{1,1000}+)\"");
  private static final Pattern ANNOTATION =
      Pattern.compile(
          "TargetDescription\\s*+\\((?:[^()]{0,1000}?\\bvalue\\s*+=)?\\s*+\"([^\"]{1,1000}+)\"");

  private Mentions() {}

  static List<String> includes(SourceFile description) {
    return find(INCLUDE, description);
  }

  static List<String> annotations(SourceFile java) {
    return find(ANNOTATION, java);
  }

  private static List<String> find(Pattern pattern, SourceFile file) {
    return pattern
        .matcher(new String(file.bytes(), UTF_8))
        .results()
        .map(match -> match.group(1))
        .filter(name -> FileNames.parse(name).isPresent())
        .distinct()
        .toList();
  }
}
