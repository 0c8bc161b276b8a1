package dev.jtblgen.codegen.internal.allocate;

/**
 * The unit of liveness: one lane of a virtual register, or one cell (register unit) of a physical
 * register.
 */
final class Lane {
  static final Lane[] NONE = {};

  /** Its place among the lanes of its function. */
  final int number;

  final Interval interval = new Interval();

  Lane(int number) {
    this.number = number;
  }
}
