package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.SourcePosition;

/** The place of an IR instruction. Its line is counted only when it is asked for. */
record IrPosition(Position place) implements SourcePosition {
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
  public String toString() {
    return place.toString();
  }
}
