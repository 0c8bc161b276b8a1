package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Type;

/** A scalar or vector type of OpenCL C, or a pointer to one in any address space. */
record SourceType(Numeric element, int lanes, boolean isPointer) {
  SourceType(Numeric element, int lanes) {
    this(element, lanes, false);
  }

  static boolean isVectorLength(int lanes) {
    return lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
  }

  SourceType withElement(Numeric replacement) {
    return new SourceType(replacement, lanes);
  }

  SourceType scalar() {
    return new SourceType(element, 1);
  }

  SourceType pointer() {
    return new SourceType(element, lanes, true);
  }

  /** The type in IR of the value, or of what the pointer points to. */
  Type valueType() {
    return lanes == 1 ? element.type() : new Type.Vector(lanes, element.type());
  }

  /** The name in OpenCL C of the value, or of what the pointer points to. */
  String spelling() {
    return lanes == 1 ? element.spelling() : element.spelling().concat(Integer.toString(lanes));
  }

  boolean isPassedAs(Type type) {
    return isPointer ? type instanceof Type.Pointer : valueType().equals(type);
  }

  boolean is(SourceType other) {
    return element.equals(other.element) && lanes == other.lanes && isPointer == other.isPointer;
  }
}
