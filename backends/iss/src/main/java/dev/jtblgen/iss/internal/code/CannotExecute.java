package dev.jtblgen.iss.internal.code;

import java.util.Optional;

/** The bytes at an address are no instruction, or one that has no behaviour. */
public final class CannotExecute extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The executable bytes from the address on; none if the address cannot be executed. */
  public final byte[] bytes;

  public final transient Optional<InstructionSet.Match> match;

  CannotExecute(byte[] bytes, Optional<InstructionSet.Match> match) {
    super(null, null, false, false);
    this.bytes = bytes;
    this.match = match;
  }
}
