package dev.jtblgen.codegen.internal.allocate;

/** What liveness follows: one lane of a virtual register, or one cell of a real one. */
final class Lane {
  static final Lane[] NONE = {};

  /** Its place among the lanes of its function. */
  final int number;

  final Interval interval = new Interval();

  Lane(int number) {
    this.number = number;
  }
}
