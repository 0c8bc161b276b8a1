package dev.jtblgen.codegen.internal.builtins;

/** How the type of a parameter or result follows from the generic type of an overload. */
enum Shape {
  SAME,
  SAME_OR_SCALAR,
  ELEMENT,
  UNSIGNED,
  /** Signed or unsigned integers of the same width. */
  MASK,
  DOUBLED,
  /** The floating-point type of the same width. */
  FLOATING,
  /** An {@code int} for each lane. */
  INTS,
  INTS_OR_INT,
  ONE_INT,
  /** What a comparison gives: an {@code int}, or a vector of masks. */
  TRUTH,
  POINTER,
  POINTER_TO_INTS;

  SourceType of(SourceType generic) {
    Numeric element = generic.element();
    return switch (this) {
      case SAME, SAME_OR_SCALAR -> generic;
      case ELEMENT -> generic.scalar();
      case UNSIGNED, MASK -> generic.withElement(element.unsigned());
      case DOUBLED -> generic.withElement(element.doubled());
      case FLOATING -> generic.withElement(element.floating());
      case INTS, INTS_OR_INT -> generic.withElement(Numeric.INT);
      case ONE_INT -> new SourceType(Numeric.INT, 1);
      case TRUTH -> generic.withElement(generic.lanes() == 1 ? Numeric.INT : element.signed());
      case POINTER -> generic.pointer();
      case POINTER_TO_INTS -> generic.withElement(Numeric.INT).pointer();
    };
  }

  boolean accepts(SourceType generic, SourceType actual) {
    return actual.is(of(generic))
        || switch (this) {
          case SAME_OR_SCALAR, INTS_OR_INT -> actual.is(of(generic).scalar());
          case MASK -> actual.is(generic.withElement(generic.element().signed()));
          default -> false;
        };
  }
}
