package dev.jtblgen.mc.instruction;

/**
 * The numbers that an immediate operand takes.
 *
 * @param least the lowest
 * @param most the highest
 * @param multipleOf what each is a multiple of; 1 for any
 * @param isRelative whether the operand is a label, and the number its distance
 * @param origin for a label, how many bytes after the instruction's start the distance counts from
 */
public record ImmediateRange(
    long least, long most, long multipleOf, boolean isRelative, int origin) {

  /** Whether {@code value} is one of the numbers. */
  public boolean contains(long value) {
    return value >= least && value <= most && value % multipleOf == 0;
  }
}
