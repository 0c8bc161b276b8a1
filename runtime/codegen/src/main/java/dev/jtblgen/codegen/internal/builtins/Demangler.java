package dev.jtblgen.codegen.internal.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads the part of the Itanium C++ mangling that the names of OpenCL's built-ins use. */
final class Demangler {
  /** A function at the top level. */
  record Prototype(String name, List<Parameter> parameters) {
    /** Null if a parameter is neither numbers nor a pointer to them. */
    @Nullable List<SourceType> types() {
      List<SourceType> types = new ArrayList<>();
      for (Parameter parameter : parameters) {
        if (parameter.type() == null) {
          return null;
        }
        types.add(parameter.type());
      }
      return types;
    }

    /** As OpenCL C would declare it. */
    String spelling() {
      StringJoiner text = new StringJoiner(", ", name + "(", ")");
      parameters.forEach(parameter -> text.add(parameter.spelling()));
      return text.toString();
    }
  }

  /** A type as it is spelled, and what it is if it is numbers or a pointer to them. */
  record Parameter(String spelling, @Nullable SourceType type) {
    Parameter(SourceType type) {
      this(type.spelling(), type);
    }
  }

  private static final String ATOMIC = "U7_Atomic";
  private static final int MAX_DIGITS = 4;
  private static final int SUBSTITUTION_RADIX = 36;

  private final String text;
  private final List<Parameter> substitutions = new ArrayList<>();
  private int at;

  private Demangler(String text) {
    this.text = text;
  }

  /** Empty for any other name, and for parameters that no built-in has. */
  static Optional<Prototype> read(String symbol) {
    return Optional.ofNullable(new Demangler(symbol).prototype());
  }

  /** The name of a function at the top level, whatever its parameters are. */
  static @Nullable String nameOf(String symbol) {
    return new Demangler(symbol).name();
  }

  private @Nullable String name() {
    return accept("_Z") ? identifier() : null;
  }

  private @Nullable Prototype prototype() {
    String name = name();
    if (name == null) {
      return null;
    }
    List<Parameter> parameters = new ArrayList<>();
    do {
      Parameter parameter = accept("P") ? pointer() : unqualified();
      if (parameter == null) {
        return null;
      }
      parameters.add(parameter);
    } while (at < text.length());
    return new Prototype(name, parameters);
  }

  /** All the qualifiers of the pointee together make one substitution. */
  private @Nullable Parameter pointer() {
    int start = at;
    StringBuilder spelling = new StringBuilder();
    if (!text.startsWith(ATOMIC, at) && accept("U")) {
      String space = identifier();
      if (space == null || !(space.startsWith("AS") || space.startsWith("CL"))) {
        return null;
      }
      spelling.append(qualifierOf(space.substring(2)));
    }
    accept("r");
    spelling.append(accept("V") ? "volatile " : "").append(accept("K") ? "const " : "");
    boolean isQualified = at > start;
    Parameter pointee = unqualified();
    SourceType type = pointee == null ? null : pointee.type();
    if (pointee == null || (type != null && type.isPointer())) {
      return null;
    }
    spelling.append(pointee.spelling());
    if (isQualified) {
      remember(new Parameter(spelling.toString(), type));
    }
    return remember(
        new Parameter(spelling.append(" *").toString(), type == null ? null : type.pointer()));
  }

  /**
   * An address space is mangled by its number in SPIR, or by its name. The private and generic
   * spaces have no qualifier in the source.
   */
  private static String qualifierOf(String space) {
    return switch (space) {
      case "1", "global" -> "global ";
      case "2", "constant" -> "constant ";
      case "3", "local" -> "local ";
      default -> "";
    };
  }

  private @Nullable Parameter unqualified() {
    if (accept("S")) {
      return substitution();
    }
    if (accept("Dv")) {
      int lanes = number();
      Numeric element = SourceType.isVectorLength(lanes) && accept("_") ? scalar() : null;
      return element == null ? null : remember(new Parameter(new SourceType(element, lanes)));
    }
    if (accept("v")) {
      return new Parameter("void", null);
    }
    if (accept(ATOMIC)) {
      Numeric value = scalar();
      return value == null
          ? null
          : remember(new Parameter("atomic_".concat(value.spelling()), null));
    }
    if (at < text.length() && Character.isDigit(text.charAt(at))) {
      String name = identifier();
      return name == null ? null : remember(new Parameter(opaqueType(name), null));
    }
    Numeric scalar = scalar();
    return scalar == null ? null : new Parameter(new SourceType(scalar, 1));
  }

  /** clang's {@code ocl_image2d_ro} is {@code read_only image2d_t}. */
  private static String opaqueType(String name) {
    if (!name.startsWith("ocl_")) {
      return name;
    }
    String access =
        switch (name.substring(name.lastIndexOf('_'))) {
          case "_ro" -> "read_only ";
          case "_wo" -> "write_only ";
          case "_rw" -> "read_write ";
          default -> "";
        };
    int end = access.isEmpty() ? name.length() : name.lastIndexOf('_');
    return access.concat(name.substring(Math.min("ocl_".length(), end), end)).concat("_t");
  }

  /** {@code S_} is the first, {@code S0_} the second. */
  private @Nullable Parameter substitution() {
    int index = 0;
    if (!accept("_")) {
      index = Character.digit(next(), SUBSTITUTION_RADIX) + 1;
      if (index == 0 || !accept("_")) {
        return null;
      }
    }
    return index < substitutions.size() ? substitutions.get(index) : null;
  }

  private @Nullable Numeric scalar() {
    return switch (next()) {
      case 'a', 'c' -> Numeric.integer(8, true);
      case 'h' -> Numeric.integer(8, false);
      case 's' -> Numeric.integer(16, true);
      case 't' -> Numeric.integer(16, false);
      case 'i' -> Numeric.integer(32, true);
      case 'j' -> Numeric.integer(32, false);
      case 'l' -> Numeric.integer(64, true);
      case 'm' -> Numeric.integer(64, false);
      case 'f' -> Numeric.FLOAT;
      case 'd' -> Numeric.DOUBLE;
      case 'D' -> accept("h") ? Numeric.HALF : null;
      default -> null;
    };
  }

  private @Nullable String identifier() {
    int length = number();
    if (length == 0 || at + length > text.length()) {
      return null;
    }
    at += length;
    return text.substring(at - length, at);
  }

  /** Zero if there is none. */
  private int number() {
    int value = 0;
    for (int end = Math.min(at + MAX_DIGITS, text.length());
        at < end && Character.isDigit(text.charAt(at));
        at++) {
      value = 10 * value + (text.charAt(at) - '0');
    }
    return value;
  }

  private Parameter remember(Parameter type) {
    substitutions.add(type);
    return type;
  }

  private char next() {
    return at < text.length() ? text.charAt(at++) : '\0';
  }

  private boolean accept(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }
}
