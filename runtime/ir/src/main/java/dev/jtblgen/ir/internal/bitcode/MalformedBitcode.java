package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.internal.Syntax;

/** Thrown for malformed bitcode. The reader that knows the current global adds the position. */
final class MalformedBitcode extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final boolean blamesProducer;

  private MalformedBitcode(String reason, boolean blamesProducer) {
    super(reason);
    this.reason = reason;
    this.blamesProducer = blamesProducer;
  }

  /** No version of LLVM writes this. */
  static MalformedBitcode damaged(String detail) {
    return new MalformedBitcode("the bitcode is damaged: " + detail, false);
  }

  /** Valid IR that the reader of text refuses too. */
  static MalformedBitcode refused(String reason) {
    return new MalformedBitcode(reason, false);
  }

  /** A number that another version of LLVM may have given a meaning. */
  static MalformedBitcode unknown(String what, long number) {
    return new MalformedBitcode(
        what
            + " "
            + Long.toUnsignedString(number)
            + " is not known in the bitcode of LLVM 15 to 22",
        true);
  }

  IrException at(Position position, String producer) {
    return new IrException(
        position,
        blamesProducer && !producer.isEmpty()
            ? reason + "; this file was written by " + Syntax.quote(producer)
            : reason);
  }
}
