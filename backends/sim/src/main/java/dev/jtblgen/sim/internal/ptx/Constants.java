package dev.jtblgen.sim.internal.ptx;

/** Folds the operators of constant expressions, which work on 64-bit integers and on doubles. */
final class Constants {
  private Constants() {}

  static Operand.Literal fold(Token operator, Operand.Literal operand) {
    Type type = operand.type();
    long bits = operand.bits();
    return switch (operator.text()) {
      case "~" -> new Operand.Literal(operator, Type.U64, ~operand.as(Type.S64));
      case "!" -> truth(operator, operand.as(Type.S64) == 0);
      case "-" ->
          new Operand.Literal(
              operator, type, type.isFloat() ? bits ^ type.format().signBit() : -bits);
      default -> new Operand.Literal(operator, type, bits);
    };
  }

  static Operand.Literal fold(Token operator, Operand.Literal left, Operand.Literal right) {
    if (left.type().isFloat() && right.type().isFloat()) {
      return ofDoubles(operator, left, right);
    }
    long a = left.as(Type.S64);
    long b = right.as(Type.S64);
    Type type = left.type() == Type.U64 || right.type() == Type.U64 ? Type.U64 : Type.S64;
    Token place = left.token();
    if (b == 0 && (operator.is("/") || operator.is("%"))) {
      throw operator.error("division by zero");
    }
    return switch (operator.text()) {
      case "||" -> truth(place, a != 0 || b != 0);
      case "&&" -> truth(place, a != 0 && b != 0);
      case "|" -> new Operand.Literal(place, type, a | b);
      case "^" -> new Operand.Literal(place, type, a ^ b);
      case "&" -> new Operand.Literal(place, type, a & b);
      case "<<" -> new Operand.Literal(place, left.type(), a << b);
      case ">>" ->
          new Operand.Literal(place, left.type(), left.type() == Type.U64 ? a >>> b : a >> b);
      case "+" -> new Operand.Literal(place, type, a + b);
      case "-" -> new Operand.Literal(place, type, a - b);
      case "*" -> new Operand.Literal(place, type, a * b);
      case "/" ->
          new Operand.Literal(place, type, type == Type.U64 ? Long.divideUnsigned(a, b) : a / b);
      case "%" -> new Operand.Literal(place, Type.U64, Long.remainderUnsigned(a, b));
      default -> compare(operator, place, type.compare(a, b));
    };
  }

  private static Operand.Literal ofDoubles(
      Token operator, Operand.Literal left, Operand.Literal right) {
    double a = left.type().format().decode(left.bits());
    double b = right.type().format().decode(right.bits());
    return switch (operator.text()) {
      case "+" -> real(left.token(), a + b);
      case "-" -> real(left.token(), a - b);
      case "*" -> real(left.token(), a * b);
      case "/" -> real(left.token(), a / b);
      default -> compare(operator, left.token(), a < b ? -1 : a == b ? 0 : 1);
    };
  }

  private static Operand.Literal compare(Token operator, Token place, int order) {
    return truth(
        place,
        switch (operator.text()) {
          case "==" -> order == 0;
          case "!=" -> order != 0;
          case "<" -> order < 0;
          case "<=" -> order <= 0;
          case ">" -> order > 0;
          case ">=" -> order >= 0;
          default -> throw operator.error("'" + operator.text() + "' needs integers");
        });
  }

  private static Operand.Literal real(Token place, double value) {
    return new Operand.Literal(place, Type.F64, Double.doubleToRawLongBits(value));
  }

  private static Operand.Literal truth(Token place, boolean holds) {
    return new Operand.Literal(place, Type.S64, holds ? 1 : 0);
  }
}
