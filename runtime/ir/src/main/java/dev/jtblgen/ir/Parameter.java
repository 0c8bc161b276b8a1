package dev.jtblgen.ir;

/** A parameter of a function. */
public final class Parameter extends Definition {
  private final IrFunction function;
  private final int index;

  Parameter(IrFunction function, int index) {
    this.function = function;
    this.index = index;
    function.admit(this);
  }

  public IrFunction function() {
    return function;
  }

  /** Its place among the parameters, from 0. */
  public int index() {
    return index;
  }

  /** The attributes that its function declares for this parameter, such as {@code noalias}. */
  public Attributes attributes() {
    return function.attributes().parameter(index);
  }

  @Override
  public Type type() {
    return function.signature().parameters().get(index);
  }
}
