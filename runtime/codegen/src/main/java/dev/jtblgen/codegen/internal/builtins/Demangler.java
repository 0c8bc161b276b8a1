package dev.jtblgen.codegen.internal.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the part of the Itanium C++ mangling that the names of OpenCL's built-ins use. */
final class Demangler {
  /** A function at the top level. */
  record Prototype(String name, List<SourceType> parameters) {}

  private static final int MAX_DIGITS = 4;
  private static final int SUBSTITUTION_RADIX = 36;

  private final String text;
  private final List<SourceType> substitutions = new ArrayList<>();
  private int at;

  private Demangler(String text) {
    this.text = text;
  }

  /** Empty for any other name, and for parameters that no built-in has. */
  static Optional<Prototype> read(String symbol) {
    return Optional.ofNullable(new Demangler(symbol).prototype());
  }

  private @Nullable Prototype prototype() {
    String name = accept("_Z") ? identifier() : null;
    if (name == null) {
      return null;
    }
    List<SourceType> parameters = new ArrayList<>();
    do {
      SourceType parameter = accept("P") ? pointer() : unqualified();
      if (parameter == null) {
        return null;
      }
      parameters.add(parameter);
    } while (at < text.length());
    return new Prototype(name, parameters);
  }

  /** All the qualifiers of the pointee together make one substitution. */
  private @Nullable SourceType pointer() {
    int start = at;
    if (accept("U")) {
      String space = identifier();
      if (space == null || !(space.startsWith("AS") || space.startsWith("CL"))) {
        return null;
      }
    }
    accept("r");
    accept("V");
    accept("K");
    boolean isQualified = at > start;
    SourceType pointee = unqualified();
    if (pointee == null || pointee.isPointer()) {
      return null;
    }
    if (isQualified) {
      remember(pointee);
    }
    return remember(pointee.pointer());
  }

  private @Nullable SourceType unqualified() {
    if (accept("S")) {
      return substitution();
    }
    if (accept("Dv")) {
      int lanes = number();
      Numeric element = SourceType.isVectorLength(lanes) && accept("_") ? scalar() : null;
      return element == null ? null : remember(new SourceType(element, lanes));
    }
    Numeric scalar = scalar();
    return scalar == null ? null : new SourceType(scalar, 1);
  }

  /** {@code S_} is the first, {@code S0_} the second. */
  private @Nullable SourceType substitution() {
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

  private SourceType remember(SourceType type) {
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
