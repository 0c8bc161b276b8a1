package dev.jtblgen.ir;

/** A parameter of a function. */
public final class Argument extends Definition {
  private final IrFunction function;
  private final int index;

  Argument(IrFunction function, int index) {
    this.function = function;
    this.index = index;
    function.admit(this);
  }

  public IrFunction function() {
    return function;
  }

  public int index() {
    return index;
  }

  public Attributes attributes() {
    return function.attributes().parameter(index);
  }

  @Override
  public Type type() {
    return function.signature().parameters().get(index);
  }
}
