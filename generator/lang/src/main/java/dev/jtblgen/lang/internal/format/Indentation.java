package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Line.Indent;
import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.List;

/** Chooses where each line starts. */
final class Indentation {
  static final int STEP = 2;

  /** A comment this far to the right of its code may be the heading of a table. */
  private static final int LEAST_HEADING_OFFSET = 8;

  private Indentation() {}

  static void choose(List<Line> lines) {
    Continuations continuations = new Continuations(lines);
    for (Line line : lines) {
      if (line.code != null) {
        line.indent = ofCode(line, line.code, continuations);
        line.place();
        continuations.pass(line);
      }
    }
    for (Line line : lines) {
      if (line.code == null) {
        line.indent = ofComment(line.lead(), continuations);
      }
    }
  }

  /** Places every line. Comments come last, as they take their columns from the code below. */
  static void apply(List<Line> lines) {
    lines.stream().filter(line -> line.code != null).forEach(Line::place);
    lines.stream().filter(line -> line.code == null).forEach(Line::place);
  }

  private static Indent ofCode(Line line, Item code, Continuations continuations) {
    if (code.startsStatement()) {
      return ofStatement(code);
    }
    line.base = code.scope.opener().line().base;
    boolean isLoneBrace = code.inner != null && !code.inner.startsOnOpenersLine();
    if (code.kind == Token.ELSE || (code.isBlockBrace() && (code.closes() || isLoneBrace))) {
      return new Indent(line.base, 0);
    }
    return continuations.indentOf(line, code);
  }

  private static Indent ofStatement(Item start) {
    Scope parent = start.scope.parent();
    if (parent.kind == Kind.STATEMENT) {
      return ofBody(parent, start);
    }
    return parent.kind == Kind.FILE ? new Indent(null, 0) : inBlock(parent);
  }

  private static Indent inBlock(Scope block) {
    if (block.first == null) {
      return new Indent(block.parent().opener().line().base, STEP);
    }
    return block.startsOnOpenersLine()
        ? new Indent(block.first, 0)
        : ofBody(block.parent(), block.first);
  }

  private static Indent ofBody(Scope owner, Item first) {
    Item base = owner.opener().line().base;
    // If the author left the enclosing block unindented too, a flush body is not deliberate.
    boolean isFlush =
        mayBeFlush(owner, first)
            && first.line().lead().oldColumn == base.oldColumn
            && (base.oldColumn > 0 || base.column == 0);
    return new Indent(base, isFlush ? 0 : STEP);
  }

  /** LLVM leaves long sections unindented, and stacks the heads of nested loops. */
  private static boolean mayBeFlush(Scope owner, Item first) {
    return switch (owner.opener().kind) {
      case LET, DEFSET -> true;
      case FOREACH -> first.kind == Token.FOREACH && first.scope.parent() == owner;
      default -> false;
    };
  }

  private static Indent ofComment(Item comment, Continuations continuations) {
    Item next = comment.nextCode;
    if (next == null) {
      return new Indent(null, 0);
    } else if (next.inner != null && next.closes()) {
      return next.isBlockBrace() ? inBlock(next.inner) : continuations.ofElement(next.inner);
    }
    Item lead = next.line().lead();
    int offset = comment.oldColumn - lead.oldColumn;
    boolean isHeading =
        offset >= LEAST_HEADING_OFFSET
            && next.line().items.stream()
                .limit(64)
                .anyMatch(item -> item.oldColumn == comment.oldColumn);
    return new Indent(lead, isHeading ? offset : 0);
  }
}
