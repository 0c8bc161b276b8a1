package dev.jtblgen.sim.internal.ptx;

import java.util.List;

/** An operand as it is written. */
sealed interface Operand {
  /** The first token. */
  Token token();

  /** A name, as in {@code %r1}, {@code !%p}, {@code %tid.x} or {@code table+8}. */
  record Name(Token token, String component, boolean negated, long offset) implements Operand {
    boolean isSink() {
      return token.is("_");
    }
  }

  /** A constant, whose type is {@code S64}, {@code U64}, {@code F32} or {@code F64}. */
  record Literal(Token token, Type type, long bits) implements Operand {
    /** The bits of this constant as a value of another type. */
    long as(Type wanted) {
      if (wanted == Type.PRED && !type.isFloat()) {
        return bits == 0 ? 0 : 1;
      }
      boolean isInteger = !wanted.isFloat() && !wanted.isPair();
      if (type.isFloat() ? wanted.isUntyped() && wanted.bits == type.bits : isInteger) {
        return bits & wanted.mask;
      }
      if (!type.isFloat() || !wanted.isFloat() || wanted.isPair()) {
        throw token.error("this constant cannot have the type " + wanted);
      }
      return wanted == type ? bits : wanted.format().encode(type.format().decode(bits));
    }
  }

  /** {@code [base+offset]}; an absolute address has a literal as its base. */
  record Address(Token token, Operand base, long offset) implements Operand {}

  /**
   * <code>{a, b}</code>, {@code (a, b)}, {@code a|b}, or {@code [a, b]} as textures and tensors
   * have it. The bracket '-' marks the negated register of {@code vmad}.
   */
  record Group(Token token, char bracket, List<Operand> items) implements Operand {}

  /** {@code array[index]}, where the index counts elements. */
  record Element(Token token, Operand array, Operand index) implements Operand {}
}
