package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.Optional;

/**
 * The position of an instruction of a prologue or an epilogue. Later passes replace instructions
 * but keep their positions, so this is where the state of the frame travels.
 *
 * @param before the state before the instruction runs
 */
public record FramePosition(SourcePosition source, FrameState before, boolean isPrologue)
    implements SourcePosition {
  @Override
  public String file() {
    return source.file();
  }

  @Override
  public int line() {
    return source.line();
  }

  @Override
  public int column() {
    return source.column();
  }

  @Override
  public Optional<SourcePosition> origin() {
    return source.origin();
  }
}
