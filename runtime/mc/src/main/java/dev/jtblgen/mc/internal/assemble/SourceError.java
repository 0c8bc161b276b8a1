package dev.jtblgen.mc.internal.assemble;

/** Thrown at a mistake in the source. The rest of its statement is skipped. */
final class SourceError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int start;
  final int end;
  final String reason;

  SourceError(int start, int end, String reason) {
    super(reason, null, false, false);
    this.start = start;
    this.end = end;
    this.reason = reason;
  }
}
