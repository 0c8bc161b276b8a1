package dev.jtblgen.benchmarks.internal;

/** Why a benchmark has no figure. */
final class NoResult extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean isFailure;

  private NoResult(boolean isFailure, String reason) {
    super(reason);
    this.isFailure = isFailure;
  }

  static NoResult skipped(String reason) {
    return new NoResult(false, reason);
  }

  static NoResult failed(String reason) {
    return new NoResult(true, reason);
  }

  boolean isFailure() {
    return isFailure;
  }

  String describe() {
    return (isFailure ? "failed: " : "skipped: ") + getMessage();
  }
}
