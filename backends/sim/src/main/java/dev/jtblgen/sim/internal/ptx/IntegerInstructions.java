package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/** Integer arithmetic. */
final class IntegerInstructions {
  private static final Set<Type> WITH_PAIRS = Type.with(Type.INTEGERS, Type.S16X2, Type.U16X2);

  private IntegerInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    return switch (in.opcode()) {
      case "add", "sub", "addc", "subc" -> sum(in);
      case "mul", "mad", "madc" -> product(in);
      case "mul24", "mad24" -> product24(in);
      case "div", "rem" -> division(in);
      case "min", "max" -> extreme(in);
      case "dp4a", "dp2a" -> dotProduct(in);
      case "sad" -> {
        Type type = in.type(Type.INTEGERS);
        yield in.ternary(type, (a, b, c) -> c + (type.compare(a, b) < 0 ? b - a : a - b));
      }
      default -> {
        Type type = in.type(Type.S16, Type.S32, Type.S64);
        yield in.unary(type, type, in.opcode().equals("abs") ? Math::abs : a -> -a);
      }
    };
  }

  private static DecodedInstruction sum(Instruction in) {
    boolean subtract = in.opcode().startsWith("sub");
    boolean carryOut = in.flag(".cc");
    if (carryOut || in.opcode().endsWith("c")) {
      Type type = in.type(Type.WORDS);
      int d = in.destination(type);
      int a = in.source(type);
      return carrying(in, type, carryOut, d, r -> r[a], in.source(type));
    }
    if (in.flag(".sat")) {
      return in.binary(in.type(Type.S32), (a, b) -> saturate(subtract ? a - b : a + b));
    }
    return subtract
        ? in.binary(in.type(Type.INTEGERS), (a, b) -> a - b)
        : in.binary(in.type(WITH_PAIRS), Long::sum);
  }

  /** Extended precision. After a subtraction the flag means a borrow. */
  private static DecodedInstruction carrying(
      Instruction in,
      Type type,
      boolean carryOut,
      int d,
      ToLongFunction<long[]> first,
      int second) {
    boolean subtract = in.opcode().startsWith("sub");
    boolean carryIn = in.opcode().endsWith("c");
    return (thread, r) -> {
      long a = first.applyAsLong(r) & type.mask;
      long b = r[second];
      long carry = carryIn && thread.carry() ? 1 : 0;
      long result = (subtract ? a - b - carry : a + b + carry) & type.mask;
      if (carryOut) {
        int order = subtract ? Long.compareUnsigned(a, b) : Long.compareUnsigned(result, a);
        thread.setCarry(order < 0 || (order == 0 && carry == 1));
      }
      r[d] = result;
    };
  }

  private static DecodedInstruction product(Instruction in) {
    String part = in.choice(".lo", ".hi", ".wide");
    boolean wide = part.equals(".wide");
    Type type = wide ? in.type(Type.U16, Type.U32, Type.S16, Type.S32) : in.type(Type.INTEGERS);
    Type result = wide ? type.resized(2 * type.bits) : type;
    LongBinaryOperator multiply = part.equals(".hi") ? highProduct(type) : (a, b) -> a * b;
    if (in.opcode().equals("mul")) {
      return in.binary(result, type, type, multiply);
    }
    boolean carryOut = !wide && in.flag(".cc");
    if (carryOut || (!wide && in.opcode().equals("madc"))) {
      int d = in.destination(type);
      int a = in.source(type);
      int b = in.source(type);
      ToLongFunction<long[]> product =
          r -> multiply.applyAsLong(type.extend(r[a]), type.extend(r[b]));
      return carrying(in, type, carryOut, d, product, in.source(type));
    }
    if (in.opcode().equals("madc")) {
      throw in.error("needs .lo or .hi");
    }
    return accumulate(in, result, type, part, multiply);
  }

  private static DecodedInstruction product24(Instruction in) {
    String part = in.choice(".lo", ".hi");
    Type type = in.type(Type.U32, Type.S32);
    int shift = part.equals(".hi") ? 16 : 0;
    LongBinaryOperator multiply =
        type.isSigned()
            ? (a, b) -> ((a << 40 >> 40) * (b << 40 >> 40)) >> shift
            : (a, b) -> ((a & 0xFFFFFF) * (b & 0xFFFFFF)) >> shift;
    return in.opcode().equals("mul24")
        ? in.binary(type, multiply)
        : accumulate(in, type, type, part, multiply);
  }

  private static DecodedInstruction accumulate(
      Instruction in, Type result, Type type, String part, LongBinaryOperator multiply) {
    if (type == Type.S32 && part.equals(".hi") && in.flag(".sat")) {
      return in.ternary(type, (a, b, c) -> saturate(multiply.applyAsLong(a, b) + c));
    }
    return in.ternary(result, type, type, result, (a, b, c) -> multiply.applyAsLong(a, b) + c);
  }

  private static LongBinaryOperator highProduct(Type type) {
    return switch (type) {
      case S64 -> Math::multiplyHigh;
      case U64 -> (a, b) -> Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
      default -> (a, b) -> (a * b) >> type.bits;
    };
  }

  private static DecodedInstruction division(Instruction in) {
    Type type = in.type(Type.INTEGERS);
    LongBinaryOperator divide;
    if (in.opcode().equals("div")) {
      divide = type == Type.U64 ? Long::divideUnsigned : (a, b) -> a / b;
    } else {
      divide = type == Type.U64 ? Long::remainderUnsigned : (a, b) -> a % b;
    }
    return in.binary(type, (a, b) -> b == 0 ? Garbage.of(a) : divide.applyAsLong(a, b));
  }

  private static DecodedInstruction extreme(Instruction in) {
    Type type = in.type(WITH_PAIRS);
    boolean least = in.opcode().equals("min");
    boolean rectify = (type == Type.S32 || type == Type.S16X2) && in.flag(".relu");
    return in.binary(
        type,
        (a, b) -> {
          long chosen = (type.compare(a, b) < 0) == least ? a : b;
          return rectify ? Math.max(chosen, 0) : chosen;
        });
  }

  private static DecodedInstruction dotProduct(Instruction in) {
    int count = in.opcode().equals("dp4a") ? 4 : 2;
    int firstByte = count == 2 && in.choice(".lo", ".hi").equals(".hi") ? 2 : 0;
    Type left = in.type(Type.U32, Type.S32).resized(32 / count);
    Type right = in.type(Type.U32, Type.S32).resized(8);
    return in.ternary(
        Type.U32,
        (a, b, c) -> {
          long sum = c;
          for (int i = 0; i < count; i++) {
            sum += left.extend(a >> (left.bits * i)) * right.extend(b >> (8 * (firstByte + i)));
          }
          return sum;
        });
  }

  private static long saturate(long value) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
  }
}
