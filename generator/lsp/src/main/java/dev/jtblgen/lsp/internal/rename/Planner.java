package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Extends a set of edits to every use of the renamed declarations in one root. It may guess,
 * because {@link Comparison} checks the result.
 */
final class Planner {
  private final Index index;
  private final Edits edits;
  private final Set<Declaration> renamed = new HashSet<>();
  private final LiteralWords literals;

  private Planner(Index index, Edits edits) {
    this.index = index;
    this.edits = edits;
    this.literals = new LiteralWords(index);
  }

  /** Returns the declarations that the edits rename in this root. */
  static Set<Declaration> complete(Index index, Edits edits) {
    Planner planner = new Planner(index, edits);
    for (List<Declaration> more = planner.touched(); !more.isEmpty(); more = planner.touched()) {
      index.references(more).forEach(planner::follow);
    }
    return planner.renamed;
  }

  /**
   * The declarations that the edits have newly reached. One word can stand for several, as in a
   * file that is included twice.
   */
  private List<Declaration> touched() {
    List<Declaration> found = new ArrayList<>();
    for (SourceFile file : edits.files()) {
      for (Occurrence occurrence : index.occurrences(file)) {
        Declaration target = occurrence.declaration();
        if (target.kind() != Declaration.Kind.COMPOSED_DEF
            && target.name().equals(edits.from)
            && edits.anyStartsIn(occurrence.span())
            && renamed.add(target)) {
          found.add(target);
        }
      }
    }
    for (Declaration statement : index.declarations()) {
      if (statement.isComputed()
          && edits.anyStartsIn(statement.span())
          && isEdited(statement)
          && renamed.add(statement)) {
        found.add(statement);
      }
    }
    return found;
  }

  /** Whether a word of a computed name changes, and not just a variable in it. */
  private boolean isEdited(Declaration statement) {
    return literals.in(statement.span()).stream()
        .anyMatch(word -> word.text().equals(edits.from) && edits.anyStartsIn(word));
  }

  private void follow(Occurrence occurrence) {
    Declaration target = occurrence.declaration();
    Span span = occurrence.span();
    boolean isSpelled = !target.isComputed() && span.text().equals(target.name());
    if (target.kind() == Declaration.Kind.COMPOSED_DEF) {
      for (Declaration maker : target.makers().stream().filter(renamed::contains).toList()) {
        OptionalInt start = Piece.offsetOf(edits.from, maker, target);
        if (start.isPresent() && isSpelled) {
          edits.add(span.file(), span.start() + start.getAsInt());
        } else if (start.isPresent()) {
          followLookup(span, target.name(), start.getAsInt());
        }
      }
    } else if (isSpelled) {
      edits.add(span.file(), span.start());
    } else if (occurrence.role() == Occurrence.Role.LOOKUP) {
      followOwnLookup(span);
    }
  }

  /**
   * Renames the literal that supplies this part of the name, such as {@code _r} in {@code
   * !cast<I>(NAME # "_r")}.
   */
  private void followLookup(Span operand, String name, int start) {
    for (Span text : literals.in(operand)) {
      String part = text.text();
      for (int at = part.indexOf(edits.from); at >= 0; at = part.indexOf(edits.from, at + 1)) {
        if (name.startsWith(part, start - at)) {
          edits.add(text.file(), text.start() + at);
        }
      }
    }
  }

  /**
   * Renames the word in a lookup that finds a def whose name is not composed. That is a plain def,
   * or a def of a multiclass that nothing instantiates.
   */
  private void followOwnLookup(Span operand) {
    List<Span> candidates =
        literals.in(operand).stream().filter(it -> it.text().contains(edits.from)).toList();
    for (Span text : candidates) {
      int at = text.text().indexOf(edits.from);
      boolean isOnlyText = candidates.size() == 1 && at == text.text().lastIndexOf(edits.from);
      if (isOnlyText || text.text().equals(edits.from)) {
        edits.add(text.file(), text.start() + at);
      }
    }
  }
}
