package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.DebugNode;
import org.jspecify.annotations.Nullable;

/** Writes the {@code .loc} directives of one function. */
final class LineDirectives {
  private static final int MOST_COLUMN = 0xFFFF;

  private final Directives out;
  private @Nullable DebugLocation current;

  /** Starts with the line of the opening brace, which the prologue belongs to. */
  LineDirectives(Directives out, DebugNode subprogram) {
    this.out = out;
    long line = subprogram.number(subprogram.number("scopeLine") > 0 ? "scopeLine" : "line");
    write(new DebugLocation(subprogram.path(), line, 0), "");
  }

  void moveTo(DebugLocation next) {
    if (!next.equals(current)) {
      write(next, current == null ? " prologue_end" : "");
      current = next;
    }
  }

  private void write(DebugLocation place, String flags) {
    long line = place.line() < 0 || place.line() > Integer.MAX_VALUE ? 0 : place.line();
    long column = place.column() < 0 || place.column() > MOST_COLUMN ? 0 : place.column();
    out.write(".loc " + out.file(place.file()) + " " + line + " " + column + flags);
  }
}
