package dev.jtblgen.loader.internal.baseline.symbols;

/** The primitive types. The numeric ones are in the order of their widths. */
public enum Primitive implements Type {
  VOID("V", void.class, Void.class),
  BOOLEAN("Z", boolean.class, Boolean.class),
  BYTE("B", byte.class, Byte.class),
  SHORT("S", short.class, Short.class),
  CHAR("C", char.class, Character.class),
  INT("I", int.class, Integer.class),
  LONG("J", long.class, Long.class),
  FLOAT("F", float.class, Float.class),
  DOUBLE("D", double.class, Double.class);

  private final String descriptor;
  private final Class<?> reflected;
  private final Class<?> box;

  Primitive(String descriptor, Class<?> reflected, Class<?> box) {
    this.descriptor = descriptor;
    this.reflected = reflected;
    this.box = box;
  }

  @Override
  public String descriptor() {
    return descriptor;
  }

  public String keyword() {
    return reflected.getName();
  }

  public Class<?> box() {
    return box;
  }

  public boolean isIntegral() {
    return compareTo(BYTE) >= 0 && compareTo(LONG) <= 0;
  }

  boolean widensTo(Primitive other) {
    return this == other
        ? this != VOID
        : compareTo(BYTE) >= 0 && compareTo(other) < 0 && other != CHAR;
  }
}
