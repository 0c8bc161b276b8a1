package dev.jtblgen.ir;

/** A second name for an address. */
public final class GlobalAlias extends Global {
  private final Type valueType;
  private Constant target;

  /** An alias whose target is poison until it is set. */
  public GlobalAlias(String name, Type valueType, int addressSpace) {
    super(name, addressSpace);
    this.valueType = valueType;
    this.target = new Constant.Poison(type());
  }

  @Override
  public Type valueType() {
    return valueType;
  }

  @Override
  public boolean isDeclaration() {
    return false;
  }

  /** The address that the alias stands for. */
  public Constant target() {
    return target;
  }

  public void setTarget(Constant target) {
    this.target = target;
  }
}
