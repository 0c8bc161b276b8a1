package dev.jtblgen.sim.internal.ptx;

/** A place in the code, which may be used before it is defined. */
final class Label {
  private final Token name;
  private int index = -1;

  Label(Token name) {
    this.name = name;
  }

  Token name() {
    return name;
  }

  int index() {
    return index;
  }

  void bind(int stepIndex) {
    index = stepIndex;
  }
}
