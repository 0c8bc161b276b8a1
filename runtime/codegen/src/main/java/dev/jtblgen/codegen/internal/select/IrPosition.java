package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.Optional;

/** The place of an IR instruction. Its line is counted only when it is asked for. */
public record IrPosition(Position place) implements SourcePosition {
  @Override
  public String file() {
    return place.file();
  }

  @Override
  public int line() {
    return place.line();
  }

  @Override
  public int column() {
    return place.column();
  }

  @Override
  public Optional<SourcePosition> origin() {
    DebugLocation source = place.origin();
    return source == null
        ? Optional.empty()
        : Optional.of(new Origin(source.file(), narrow(source.line()), narrow(source.column())));
  }

  private static int narrow(long number) {
    return (int) Math.max(0, Math.min(number, Integer.MAX_VALUE));
  }

  private record Origin(@Override String file, @Override int line, @Override int column)
      implements SourcePosition {}

  @Override
  public String toString() {
    return place.toString();
  }
}
