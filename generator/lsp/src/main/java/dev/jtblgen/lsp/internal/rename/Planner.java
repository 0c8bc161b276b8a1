package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.navigate.Spot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds to some edits those that must go with them in one root. It may guess, and is checked. */
final class Planner {
  private final Index index;
  private final Edits edits;
  private final Set<Declaration> renamed = new HashSet<>();
  private final Map<Span, List<Span>> texts = new HashMap<>();

  private Planner(Index index, Edits edits) {
    this.index = index;
    this.edits = edits;
  }

  /** Returns the declarations that the edits rename in this root. */
  static Set<Declaration> complete(Index index, Edits edits) {
    Planner planner = new Planner(index, edits);
    for (List<Declaration> more = planner.touched(); !more.isEmpty(); more = planner.touched()) {
      index.references(more).forEach(planner::follow);
    }
    return planner.renamed;
  }

  /** One word can stand for several things, as in a file that is included twice. */
  private List<Declaration> touched() {
    List<Declaration> found = new ArrayList<>();
    for (SourceFile file : edits.files()) {
      for (Occurrence occurrence : index.occurrences(file)) {
        Declaration target = occurrence.declaration();
        if (target.kind() != Declaration.Kind.COMPOSED_DEF
            && target.name().equals(edits.from)
            && edits.contains(Spot.of(occurrence.span()))
            && renamed.add(target)) {
          found.add(target);
        }
      }
    }
    return found;
  }

  private void follow(Occurrence occurrence) {
    Declaration target = occurrence.declaration();
    Span span = occurrence.span();
    boolean isSpelled = span.text().equals(target.name());
    if (target.kind() != Declaration.Kind.COMPOSED_DEF) {
      if (isSpelled) {
        edits.add(span.file(), span.start());
      } else {
        followOwnLookup(span);
      }
      return;
    }
    for (Declaration maker : target.makers()) {
      Optional<Piece> piece = renamed.contains(maker) ? Piece.of(target, maker) : Optional.empty();
      if (piece.isPresent() && isSpelled) {
        edits.add(span.file(), span.start() + piece.get().start());
      } else if (piece.isPresent()) {
        followLookup(span, target.name(), piece.get().start());
      }
    }
  }

  /** Renames {@code _r} in {@code NAME # "_r"}: in the text that gives this part of the name. */
  private void followLookup(Span operand, String name, int start) {
    for (Span text : textsIn(operand)) {
      String part = text.text();
      for (int at = part.indexOf(edits.from); at >= 0; at = part.indexOf(edits.from, at + 1)) {
        if (name.startsWith(part, start - at)) {
          edits.add(text.file(), text.start() + at);
        }
      }
    }
  }

  /**
   * The def is a plain one, or one of a multiclass that nothing instantiates and so has no name.
   */
  private void followOwnLookup(Span operand) {
    List<Span> texts = textsIn(operand);
    for (Span text : texts) {
      int at = text.text().indexOf(edits.from);
      boolean isOnlyText = texts.size() == 1 && at == text.text().lastIndexOf(edits.from);
      if (at >= 0 && (isOnlyText || text.text().equals(edits.from))) {
        edits.add(text.file(), text.start() + at);
      }
    }
  }

  /** The strings of an expression, and the pasted words that are text. */
  private List<Span> textsIn(Span expression) {
    return texts.computeIfAbsent(expression, this::findTexts);
  }

  private List<Span> findTexts(Span expression) {
    SourceFile file = expression.file();
    int base = expression.start();
    byte[] bytes = Arrays.copyOfRange(file.bytes(), base, expression.end());
    List<Span> found = new ArrayList<>();
    for (Lexeme token : Syntax.tokens(SourceFile.of("", bytes))) {
      int quote = token.kind() == Token.STRING ? 1 : 0;
      Span text = new Span(file, base + token.start() + quote, base + token.end() - quote);
      boolean isPlain = text.text().length() == text.end() - text.start();
      if (isPlain && text.text().contains(edits.from) && (quote > 0 || isText(token, text))) {
        found.add(text);
      }
    }
    return found;
  }

  private boolean isText(Lexeme token, Span word) {
    return token.kind() == Token.NAME
        && !word.text().equals("NAME")
        && index.at(word.file(), word.start()).stream()
            .allMatch(it -> it.role() == Occurrence.Role.LOOKUP);
  }
}
