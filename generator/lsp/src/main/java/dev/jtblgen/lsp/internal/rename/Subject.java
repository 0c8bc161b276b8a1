package dev.jtblgen.lsp.internal.rename;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.analysis.Locator;
import dev.jtblgen.lsp.internal.navigate.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The name under the cursor, and the words of declarations that spell it.
 *
 * @param pieces for a composed name each piece that can be renamed, that under the cursor first
 */
record Subject(Span word, List<Piece> pieces) {
  /** A word of a declaration, and what it is to become. */
  record Choice(Span word, String replacement) {}

  /** Empty where no name stands. A name that cannot be renamed is refused. */
  static Optional<Subject> at(Cursor cursor, Locator locator) {
    Occurrence found = cursor.occurrences().stream().findFirst().orElse(null);
    if (found == null || found.declaration().name().isEmpty()) {
      return Optional.empty();
    }
    Subject subject = of(found, cursor);
    String name = subject.word().text();
    if (subject.pieces().isEmpty()) {
      String place =
          Refusal.placeOf(
              found.span().text().equals(found.declaration().name())
                  ? found.declaration().span()
                  : found.span());
      throw new Refusal(name, "the name is computed at " + place);
    } else if (subject.pieces().stream().allMatch(it -> locator.isBundled(it.word().file()))) {
      throw Edits.bundled(name, subject.pieces().get(0).word());
    } else if (!LiteralWords.WORD.matcher(name).matches()) {
      throw new Refusal(name, "the name is not one word");
    }
    return Optional.of(subject);
  }

  private static Subject of(Occurrence found, Cursor cursor) {
    Declaration named = found.declaration();
    Span span = found.span();
    LiteralWords literals = new LiteralWords(cursor.index());
    if (!span.text().equals(named.name())) {
      return new Subject(span, List.of());
    } else if (named.isComputed()) {
      return literals.in(named.span()).stream()
          .filter(word -> word.start() <= cursor.offset() && cursor.offset() <= word.end())
          .map(word -> new Subject(word, List.of(new Piece(word, 0))))
          .findFirst()
          .orElse(new Subject(span, List.of()));
    } else if (named.kind() != Declaration.Kind.COMPOSED_DEF) {
      return new Subject(span, List.of(new Piece(named.span(), 0)));
    }
    List<Piece> pieces = new ArrayList<>();
    for (Declaration maker : named.makers()) {
      List<Span> own = maker.name().isEmpty() ? List.of() : List.of(maker.span());
      for (Span word : maker.isComputed() ? literals.in(maker.span()) : own) {
        Piece.offsetOf(word.text(), maker, named).ifPresent(at -> pieces.add(new Piece(word, at)));
      }
    }
    int offset = cursor.offset() - span.start();
    pieces.sort(Comparator.comparing(it -> offset < it.start() || offset >= it.end()));
    return new Subject(span, pieces);
  }

  /** Finds the piece whose change gives the new name. */
  Choice choose(String newName) {
    String name = word.text();
    if (!LiteralWords.WORD.matcher(newName).matches()) {
      throw new Refusal(name, "'" + newName + "' is not made of letters, digits and '_'");
    }
    for (Piece piece : pieces) {
      Optional<String> replacement = piece.replacement(name, newName);
      if (replacement.isPresent()) {
        requireName(replacement.get(), piece.word());
        return new Choice(piece.word(), replacement.get());
      }
    }
    throw new Refusal(
        name,
        "the name is composed, and one rename can change only "
            + pieces.stream().map(it -> "'" + it.word().text() + "'").collect(joining(" or ")));
  }

  /**
   * Refuses a word that is no identifier. A name in quotes may be any word, and {@link Comparison}
   * then checks its uses.
   */
  private void requireName(String name, Span declaration) {
    int start = declaration.start();
    if (start > 0 && declaration.file().text(start - 1, start).equals("\"")) {
      return;
    }
    List<Lexeme> tokens = Syntax.tokens(SourceFile.of("", name));
    Token kind = tokens.size() == 1 ? tokens.get(0).kind() : Token.INVALID;
    if (name.equals("NAME") || !kind.keyword().isEmpty()) {
      throw new Refusal(word.text(), "'" + name + "' is a reserved word");
    } else if (kind != Token.NAME) {
      throw new Refusal(word.text(), "'" + name + "' would be read as a number");
    }
  }
}
