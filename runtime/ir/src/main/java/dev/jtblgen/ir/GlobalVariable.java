package dev.jtblgen.ir;

import org.jspecify.annotations.Nullable;

/** A variable or constant that lives as long as the module. */
public final class GlobalVariable extends Global {
  private final Type valueType;
  private @Nullable Constant initializer;
  private Attributes attributes = Attributes.NONE;
  private boolean constant;
  private boolean externallyInitialized;

  /** An external declaration, until it is given an initializer. It is in no module yet. */
  public GlobalVariable(String name, Type valueType, int addressSpace) {
    super(name, addressSpace);
    this.valueType = valueType;
  }

  @Override
  public Type valueType() {
    return valueType;
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }

  /** The value at the start; null for a declaration. */
  public @Nullable Constant initializer() {
    return initializer;
  }

  public void setInitializer(@Nullable Constant initializer) {
    this.initializer = initializer;
  }

  /** Whether the program never writes to it. */
  public boolean isConstant() {
    return constant;
  }

  public void setConstant(boolean constant) {
    this.constant = constant;
  }

  /** Whether the host may replace the initializer before the program starts. */
  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  public void setExternallyInitialized(boolean externallyInitialized) {
    this.externallyInitialized = externallyInitialized;
  }

  /** Its attributes, such as {@code "bss-section"}, and marks such as {@code sanitize_memtag}. */
  public Attributes attributes() {
    return attributes;
  }

  public void setAttributes(Attributes attributes) {
    this.attributes = attributes;
  }
}
