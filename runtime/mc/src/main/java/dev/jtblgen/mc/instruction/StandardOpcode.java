package dev.jtblgen.mc.instruction;

/**
 * The pseudo-instructions that every target has; {@code TargetInstructions.td} gives their shapes.
 * Selection turns them into copies, but for {@link #IMPLICIT_DEF}, which allocation removes.
 */
public enum StandardOpcode implements Opcode {
  COPY,
  COPY_TO_REGCLASS,
  EXTRACT_SUBREG,
  IMPLICIT_DEF,
  INSERT_SUBREG,
  REG_SEQUENCE
}
