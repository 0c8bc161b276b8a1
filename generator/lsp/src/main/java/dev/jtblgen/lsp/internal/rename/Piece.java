package dev.jtblgen.lsp.internal.rename;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The part of a name that one word of a declaration spells.
 *
 * @param word the declared name, or a word of the expression that computes it
 * @param start the offset in the name
 */
record Piece(Span word, int start) {
  /**
   * The offset in a def's name of the word that one def or defm statement contributes. Empty if the
   * name lacks the word, or holds it in places that cannot be told apart.
   */
  static OptionalInt offsetOf(String word, Declaration maker, Declaration def) {
    String name = def.name();
    int first = name.indexOf(word);
    if (first < 0 || first == name.lastIndexOf(word)) {
      return first < 0 ? OptionalInt.empty() : OptionalInt.of(first);
    }
    // A statement in a multiclass puts its name after that of the defm, unless it mentions NAME.
    List<Declaration> makers = def.makers();
    String before = joined(makers.subList(0, makers.indexOf(maker)));
    String after = joined(makers.subList(makers.indexOf(maker) + 1, makers.size()));
    if (name.startsWith(before + word)) {
      return OptionalInt.of(before.length());
    }
    return name.endsWith(word + after)
        ? OptionalInt.of(name.length() - after.length() - word.length())
        : OptionalInt.empty();
  }

  /** Joins the statements' names. A computed name adds its source text, which matches no def. */
  private static String joined(List<Declaration> statements) {
    return statements.stream()
        .map(Declaration::name)
        .filter(name -> !name.equals("NAME"))
        .collect(joining());
  }

  int end() {
    return start + word.end() - word.start();
  }

  /** What this piece must become for the name {@code from} to become {@code to}, if it can. */
  Optional<String> replacement(String from, String to) {
    String before = from.substring(0, start);
    String after = from.substring(end());
    return to.length() > before.length() + after.length()
            && to.startsWith(before)
            && to.endsWith(after)
        ? Optional.of(to.substring(start, to.length() - after.length()))
        : Optional.empty();
  }
}
