package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Position;
import java.util.HashMap;
import java.util.Map;

/** Adds the call site, as {@code inlinedAt}, to the debug locations of inlined code. */
final class InlinedLocations {
  /** Ends a cycle in damaged input. */
  private static final int MOST_DEPTH = 200;

  private final DebugNode call;
  private final Map<DebugNode, DebugNode> moved = new HashMap<>();

  /** Calls on one line may share a location, and a debugger must tell their copies apart. */
  InlinedLocations(Instruction call) {
    DebugLocation origin = call.position().origin();
    this.call =
        origin == null ? DebugNode.NONE : copy(origin.node(), origin.node().node("inlinedAt"));
  }

  Position move(Position position) {
    DebugLocation origin = position.origin();
    return origin == null || !call.exists()
        ? position
        : position.withOrigin(
            new DebugLocation(
                origin.file(), origin.line(), origin.column(), move(origin.node(), 0)));
  }

  /** Gives the copy of an address the variables that are declared at the original. */
  void redeclare(Definition original, Definition copy) {
    for (DebugNode each : original.debugInfo()) {
      copy.declare(each.node("var"), each.node("expr"), move(each.node("at"), 0));
    }
  }

  private DebugNode move(DebugNode location, int depth) {
    if (!location.exists() || depth == MOST_DEPTH) {
      return call;
    }
    DebugNode known = moved.get(location);
    if (known == null) {
      known = copy(location, move(location.node("inlinedAt"), depth + 1));
      moved.put(location, known);
    }
    return known;
  }

  private static DebugNode copy(DebugNode location, DebugNode inlinedAt) {
    return DebugNode.location(
        location.number("line"), location.number("column"), location.node("scope"), inlinedAt);
  }
}
