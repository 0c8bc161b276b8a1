package dev.jtblgen.lang.internal.format;

import static dev.jtblgen.lang.internal.format.Indentation.STEP;

import dev.jtblgen.lang.internal.format.Line.Indent;
import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Indents the continuation lines of a statement. A line that the author aligned with a token, or
 * indented relative to one, moves with that token. Any other line gets the default indentation.
 */
final class Continuations {
  /** How many enclosing brackets are searched for something to align with. */
  private static final int MOST_LEVELS = 32;

  /** A line may start in the column of a table that has a row within this many lines. */
  private static final int TABLE_REACH = 10;

  /** The items of one scope, in the lines so far, that a later line may align with. */
  private static final class Anchors {
    /** The first of the items that commas separate: in a dag, the first argument. */
    @Nullable Item firstElement;

    /** The start of the latest such item. */
    @Nullable Item element;

    /** The start of the latest value, which may follow {@code =} or {@code :} in its element. */
    @Nullable Item value;

    /** The latest element that started a line. */
    @Nullable Item sibling;

    /** The latest {@code =} or {@code :}. */
    @Nullable Item separator;

    /** The elements on the line of the opening bracket, by the author's columns. */
    final Map<Integer, Item> onFirstLine = new HashMap<>();
  }

  private final Map<Scope, Anchors> anchorsByScope = new HashMap<>();

  /** The lines that have a padded item of some kind in some column, as the rows of a table do. */
  private final Map<Tabstop, NavigableSet<Integer>> padded = new HashMap<>();

  private record Tabstop(Token kind, int oldColumn) {}

  /** The first item of the latest line. */
  private @Nullable Item above;

  Continuations(List<Line> lines) {
    for (Line line : lines) {
      for (Item item : line.items) {
        if (item.oldGap > 1) {
          padded
              .computeIfAbsent(new Tabstop(item.kind, item.oldColumn), any -> new TreeSet<>())
              .add(line.number);
        }
      }
      int width = oldWidth(line);
      Scope scope = line.lead().scope;
      for (int level = 0; level < MOST_LEVELS && scope.kind == Kind.BRACKETS; level++) {
        scope.oldWidth = Math.max(scope.oldWidth, width);
        scope = scope.parent();
      }
    }
  }

  private static int oldWidth(Line line) {
    int width = 0;
    for (Item item : line.items) {
      if (item.spansLines()) {
        break;
      }
      width = item.isCode() ? item.oldEnd : width;
    }
    return width;
  }

  private Anchors in(Scope scope) {
    return anchorsByScope.computeIfAbsent(scope, any -> new Anchors());
  }

  /** Notes what later lines may align with. */
  void pass(Line line) {
    above = line.lead();
    for (Item item : line.items) {
      if (!item.isCode() || item.closes()) {
        continue;
      }
      Anchors state = in(item.scope);
      Item start = item == line.code ? line.lead() : item;
      if (startsElement(item)) {
        state.firstElement = state.firstElement == null ? start : state.firstElement;
        state.element = start;
        if (item.scope.opener().line() == line) {
          state.onFirstLine.put(start.oldColumn, start);
        }
        state.value = start;
        state.sibling = item == line.code ? start : state.sibling;
      } else if (item.kind == Token.EQUALS || item.kind == Token.COLON) {
        state.separator = item;
      } else if (item.follows(Token.EQUALS) || item.follows(Token.COLON)) {
        state.value = start;
      }
    }
  }

  private boolean startsElement(Item item) {
    Item previous = item.previousCode;
    if (previous == null || item.startsStatement()) {
      return false;
    } else if (previous.kind == Token.COMMA) {
      return true;
    } else if (item.scope.kind == Kind.STATEMENT) {
      return switch (previous.kind) {
        case COLON, LET, ASSERT, DUMP, IF -> true;
        default -> false;
      };
    } else if (!Spacing.isDag(item.scope)) {
      return item == item.scope.first;
    }
    return in(item.scope).firstElement == null
        && Spacing.endsValue(previous)
        && Spacing.startsArgument(previous, item);
  }

  Indent indentOf(Line line, Item code) {
    int written = line.lead().oldColumn;
    boolean endsHead = code.closes() || code.kind == Token.IN || code.kind == Token.THEN;
    if (endsHead || (written > line.base.oldColumn && !hidesNesting(code, written))) {
      for (Indent candidate : candidates(line, code)) {
        if (candidate.oldColumn() == written) {
          return candidate;
        }
      }
    }
    int offset = written - line.base.oldColumn;
    if (code.inner != null && code.closes()) {
      return new Indent(code.inner.opener().line().lead(), 0);
    } else if (offset > 0 && isInColumnOfTable(line)) {
      return new Indent(line.base, offset);
    }
    Indent usual = usual(code);
    boolean isFirst = in(code.scope).sibling == null;
    int width = Math.max(oldWidth(line), isFirst ? code.scope.oldWidth : 0);
    for (Item item : line.items) {
      width = item.inner != null && item.opens() ? Math.max(width, item.inner.oldWidth) : width;
    }
    int shift = usual.column() - (line.base.column + offset);
    if (shift <= 0 || width - line.base.oldColumn + line.base.column + shift <= Line.WIDTH) {
      return usual;
    }
    // The author moved the line to the left to make it fit.
    if (offset >= STEP) {
      return new Indent(line.base, offset);
    }
    Indent hanging = new Indent(code.scope.opener().line().lead(), 2 * STEP);
    return isFirst && hanging.column() < usual.column() ? hanging : usual;
  }

  /** Whether an element is flush with the bracket that starts its list and its line. */
  private static boolean hidesNesting(Item code, int written) {
    Item opener = code.scope.opener();
    return code.kind != Token.COMMA && opener.breaks > 0 && written == opener.oldColumn;
  }

  private boolean isInColumnOfTable(Line line) {
    NavigableSet<Integer> rows = padded.get(new Tabstop(line.lead().kind, line.lead().oldColumn));
    Integer nearest = rows == null ? null : rows.ceiling(line.number - TABLE_REACH);
    return nearest != null && nearest <= line.number + TABLE_REACH;
  }

  /** The indents that the author may have chosen on purpose, the likeliest first. */
  private List<Indent> candidates(Line line, Item code) {
    Scope own = code.inner != null && code.closes() ? code.inner : code.scope;
    List<Indent> candidates = new ArrayList<>();
    if (code.closes()) {
      add(candidates, 0, own.opener().line().lead(), line.base);
    }
    Scope scope = own;
    for (int level = 0; level < MOST_LEVELS; level++) {
      Anchors state = in(scope);
      add(candidates, 0, state.sibling, state.firstElement, state.element, state.value);
      if (scope.kind == Kind.STATEMENT) {
        add(candidates, 0, scope == own ? state.separator : null, line.base);
        break;
      }
      add(candidates, 0, scope.first, scope.opener(), head(scope));
      scope = scope.parent();
    }
    add(candidates, 0, above, in(own).onFirstLine.get(line.lead().oldColumn));
    if (in(own).sibling == null || !startsElement(code)) {
      addHanging(candidates, own, line);
    }
    // An item on this line or a later one has no column yet.
    candidates.removeIf(it -> it.anchor() != null && !isAbove(it.anchor(), line));
    return candidates;
  }

  /**
   * Adds the hanging indents: one to four steps from the start of the bracket's line, and one or
   * two steps from the items that lead up to the bracket.
   */
  private void addHanging(List<Indent> candidates, Scope own, Line line) {
    Line openersLine = own.opener().line();
    for (int offset = STEP; offset <= 4 * STEP; offset += STEP) {
      add(candidates, offset, openersLine.lead(), line.base);
    }
    Scope scope = own;
    for (int level = 0; level < MOST_LEVELS; level++) {
      for (int offset = STEP; offset <= 2 * STEP; offset += STEP) {
        add(candidates, offset, head(scope), in(scope).element, in(scope).value);
        add(candidates, offset, scope.opener(), scope.first);
      }
      if (scope.kind == Kind.STATEMENT || scope.opener().line() != openersLine) {
        break;
      }
      scope = scope.parent();
    }
  }

  private static boolean isAbove(Item item, Line line) {
    return item.line().number < line.number;
  }

  private static void add(List<Indent> candidates, int offset, @Nullable Item... anchors) {
    for (Item anchor : anchors) {
      if (anchor != null) {
        candidates.add(new Indent(anchor, offset));
      }
    }
  }

  /** The class or operator that the brackets belong to, or else the bracket. */
  private static Item head(Scope scope) {
    Item opener = scope.opener();
    Item before = opener.previousCode;
    boolean belongs =
        before != null
            && scope.kind == Kind.BRACKETS
            && (opener.kind == Token.LESS || before.kind == Token.BANG);
    return before != null && belongs ? before : opener;
  }

  private Indent usual(Item code) {
    Scope scope = code.scope;
    Anchors state = in(scope);
    if (startsElement(code) || code == scope.first) {
      return ofElement(scope);
    } else if (code.kind == Token.COMMA && state.firstElement != null) {
      return new Indent(state.firstElement, -STEP);
    }
    boolean continuesValue =
        state.value != null
            && (code.kind == Token.PASTE
                || code.follows(Token.PASTE)
                || (code.kind == Token.STRING && code.follows(Token.STRING)));
    if (continuesValue) {
      return new Indent(state.value, 0);
    }
    return scope.kind == Kind.BRACKETS && state.element != null
        ? new Indent(state.element, STEP)
        : new Indent(scope.opener().line().lead(), 2 * STEP);
  }

  /** The usual place of a further element in a scope. */
  Indent ofElement(Scope scope) {
    Anchors state = in(scope);
    Item opener = scope.opener();
    if (state.sibling != null || state.firstElement != null) {
      return new Indent(state.sibling != null ? state.sibling : state.firstElement, 0);
    } else if (scope.startsOnOpenersLine()) {
      return new Indent(opener, STEP);
    }
    Item lead = opener.line().lead();
    Item start = lead.kind == Token.COLON && lead.nextCode != null ? lead.nextCode : lead;
    return new Indent(start, scope.kind == Kind.STATEMENT ? 2 * STEP : STEP);
  }
}
