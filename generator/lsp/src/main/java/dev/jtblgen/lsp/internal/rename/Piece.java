package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.index.Declaration;
import java.util.List;
import java.util.Optional;

/** The part of a name that one declaration spells, from the offset {@code start}. */
record Piece(Declaration speller, int start) {
  /**
   * Empty if the name does not hold the speller's, or holds it in places that cannot be told apart.
   */
  static Optional<Piece> of(Declaration named, Declaration speller) {
    String name = named.name();
    String part = speller.name();
    int first = name.indexOf(part);
    if (speller.isComputed() || part.isEmpty() || first < 0) {
      return Optional.empty();
    } else if (first == name.lastIndexOf(part)) {
      return Optional.of(new Piece(speller, first));
    }
    // A statement in a multiclass puts its name after that of the defm, unless it mentions NAME.
    List<Declaration> makers = named.makers();
    int place = makers.indexOf(speller);
    String before = joined(makers.subList(0, Math.max(0, place)));
    String after = joined(makers.subList(place + 1, makers.size()));
    if (name.startsWith(before + part)) {
      return Optional.of(new Piece(speller, before.length()));
    }
    return name.endsWith(part + after)
        ? Optional.of(new Piece(speller, name.length() - after.length() - part.length()))
        : Optional.empty();
  }

  /** The text of a computed name stays in, and then matches no name. */
  private static String joined(List<Declaration> statements) {
    StringBuilder text = new StringBuilder();
    statements.forEach(it -> text.append(it.name().equals("NAME") ? "" : it.name()));
    return text.toString();
  }

  int end() {
    return start + speller.name().length();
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
