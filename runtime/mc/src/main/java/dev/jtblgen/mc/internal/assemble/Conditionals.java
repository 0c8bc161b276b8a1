package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** The open {@code .if}s of one file or expansion. */
final class Conditionals {
  private static final Set<String> OPENERS =
      Set.of(
          ".if .ifb .ifc .ifdef .ifeq .ifeqs .ifge .ifgt .ifle .iflt .ifnb .ifnc .ifndef .ifne .ifnes .ifnotdef"
              .split(" "));

  private enum State {
    TAKING,
    SEEKING,
    DONE
  }

  private static final class Open {
    final int start;
    final int end;
    State state = State.DONE;
    boolean hasElse;

    Open(int start, int end) {
      this.start = start;
      this.end = end;
    }
  }

  private final Unit unit;
  private final KnownValues values;
  private final Deque<Open> open = new ArrayDeque<>(0);

  Conditionals(Unit unit, KnownValues values) {
    this.unit = unit;
    this.values = values;
  }

  boolean isSkipping() {
    return !open.isEmpty() && open.element().state != State.TAKING;
  }

  /** Carries out a directive in lower case, or returns false if it is not of this family. */
  boolean run(String name, int start, Cursor cursor) {
    if (OPENERS.contains(name)) {
      boolean isSkipped = isSkipping();
      open.push(new Open(start, cursor.at));
      if (!isSkipped) {
        decide(name, cursor);
      }
    } else if (name.equals(".endif")) {
      innermost(start, cursor);
      open.pop();
      cursor.expectEnd();
    } else if (name.equals(".else") || name.equals(".elseif")) {
      Open last = innermost(start, cursor);
      if (last.hasElse) {
        throw new SourceError(start, cursor.at, "this .if already has its .else");
      }
      last.hasElse = name.equals(".else");
      last.state = last.state == State.SEEKING ? State.TAKING : State.DONE;
      if (last.hasElse) {
        cursor.expectEnd();
      } else if (last.state == State.TAKING) {
        decide(name, cursor);
      }
    } else {
      return false;
    }
    return true;
  }

  private Open innermost(int start, Cursor cursor) {
    if (open.isEmpty()) {
      throw new SourceError(start, cursor.at, "there is no .if before this");
    }
    return open.element();
  }

  /** After a faulty condition no branch is taken, since any might only give more errors. */
  private void decide(String name, Cursor cursor) {
    open.element().state = State.DONE;
    boolean holds = holds(name, cursor);
    cursor.expectEnd();
    open.element().state = holds ? State.TAKING : State.SEEKING;
  }

  private boolean holds(String name, Cursor cursor) {
    return switch (name) {
      case ".ifb" -> cursor.rest().isEmpty();
      case ".ifnb" -> !cursor.rest().isEmpty();
      case ".ifc" -> areTextsEqual(cursor);
      case ".ifnc" -> !areTextsEqual(cursor);
      case ".ifeqs" -> areStringsEqual(cursor);
      case ".ifnes" -> !areStringsEqual(cursor);
      case ".ifdef" -> isDefined(cursor);
      case ".ifndef", ".ifnotdef" -> !isDefined(cursor);
      case ".ifeq" -> values.read(cursor) == 0;
      case ".ifge" -> values.read(cursor) >= 0;
      case ".ifgt" -> values.read(cursor) > 0;
      case ".ifle" -> values.read(cursor) <= 0;
      case ".iflt" -> values.read(cursor) < 0;
      default -> values.read(cursor) != 0;
    };
  }

  private boolean isDefined(Cursor cursor) {
    Symbol symbol = unit.symbols.get(cursor.symbolName());
    return symbol != null && symbol.isDefined();
  }

  private static boolean areTextsEqual(Cursor cursor) {
    int start = cursor.skip();
    while (!cursor.isAtEnd() && cursor.peek() != ',') {
      if (cursor.peek() == '"') {
        cursor.rawString();
      } else {
        cursor.at++;
      }
    }
    String first = cursor.slice(start, cursor.at).trim();
    cursor.expect(",");
    return first.equals(cursor.rest());
  }

  private static boolean areStringsEqual(Cursor cursor) {
    String first = cursor.rawString();
    cursor.expect(",");
    return first.equals(cursor.rawString());
  }

  /** Reports those that the text left open. */
  void finish() {
    open.forEach(it -> unit.report(new SourceError(it.start, it.end, "this has no .endif")));
  }
}
