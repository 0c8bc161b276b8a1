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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The name under the cursor, and the declarations that spell it.
 *
 * @param pieces for a composed name each piece that can be renamed, that under the cursor first
 */
record Subject(Span word, List<Piece> pieces) {
  /** A declaration, and the name that it is to have. */
  record Choice(Declaration declaration, String newName) {}

  private static final Pattern WORD = Pattern.compile("\\w+");

  /** Empty where no name stands. A name that cannot be renamed is refused. */
  static Optional<Subject> at(Cursor cursor, Locator locator) {
    Occurrence found = cursor.occurrences().stream().findFirst().orElse(null);
    if (found == null) {
      return Optional.empty();
    }
    Declaration named = found.declaration();
    Span word = found.span();
    if (named.name().isEmpty()) {
      return Optional.empty();
    } else if (named.isComputed() || !word.text().equals(named.name())) {
      throw new Refusal(word.text(), "the name is computed");
    }
    int offset = cursor.offset() - word.start();
    List<Declaration> spellers =
        named.kind() == Declaration.Kind.COMPOSED_DEF ? named.makers() : List.of(named);
    List<Piece> pieces =
        spellers.stream()
            .flatMap(speller -> Piece.of(named, speller).stream())
            .sorted(Comparator.comparing(it -> offset < it.start() || offset >= it.end()))
            .toList();
    if (pieces.isEmpty()) {
      throw new Refusal(named.name(), "the name is computed at " + Refusal.placeOf(named.span()));
    } else if (pieces.stream().allMatch(it -> locator.isBundled(it.speller().span().file()))) {
      throw Edits.bundled(named.name(), pieces.get(0).speller().span());
    } else if (!WORD.matcher(named.name()).matches()) {
      throw new Refusal(named.name(), "the name is not one word");
    }
    return Optional.of(new Subject(word, pieces));
  }

  /** Finds the piece whose change gives the new name. */
  Choice choose(String newName) {
    String name = word.text();
    if (!WORD.matcher(newName).matches()) {
      throw new Refusal(name, "'" + newName + "' is not made of letters, digits and '_'");
    }
    for (Piece piece : pieces) {
      Optional<String> replacement = piece.replacement(name, newName);
      if (replacement.isPresent()) {
        requireName(replacement.get(), piece.speller().span());
        return new Choice(piece.speller(), replacement.get());
      }
    }
    throw new Refusal(
        name,
        "the name is composed, and one rename can change only "
            + pieces.stream().map(it -> "'" + it.speller().name() + "'").collect(joining(" or ")));
  }

  /** Between quotes any word will do; the check of the result judges the uses. */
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
