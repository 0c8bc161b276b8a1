package dev.jtblgen.lang.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The edit that a "did you mean" proposes.
 *
 * @param span the text to replace
 * @param replacement what was probably meant
 */
public record Fix(Span span, String replacement) {
  /** Replaces a word, if it stands exactly once in {@code place}. */
  static Optional<Fix> ofWord(Span place, String wrong, String meant) {
    String text = place.text();
    List<MatchResult> found =
        Pattern.compile("(?<!\\w)" + Pattern.quote(wrong) + "(?!\\w)")
            .matcher(text)
            .results()
            .limit(2)
            .toList();
    if (found.size() != 1) {
      return Optional.empty();
    }
    boolean isLatin1 = text.length() == place.end() - place.start();
    int start = place.start() + bytesIn(text.substring(0, found.get(0).start()), isLatin1);
    return Optional.of(
        new Fix(new Span(place.file(), start, start + bytesIn(wrong, isLatin1)), meant));
  }

  private static int bytesIn(String text, boolean isLatin1) {
    return isLatin1 ? text.length() : text.getBytes(UTF_8).length;
  }
}
