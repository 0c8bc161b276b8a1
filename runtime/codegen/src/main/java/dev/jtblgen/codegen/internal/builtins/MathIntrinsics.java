package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Replaces {@code frem} and the calls of LLVM's math intrinsics. */
final class MathIntrinsics {
  private MathIntrinsics() {}

  /** Whether the family is one of ours, and has this signature. */
  static boolean fits(String family, Type.Function signature) {
    List<Type> parameters = signature.parameters();
    if (parameters.isEmpty() || !isSupported(parameters.get(0))) {
      return false;
    }
    Type x = parameters.get(0);
    Type result = signature.result();
    return switch (family) {
      case "acos",
          "asin",
          "atan",
          "cos",
          "cosh",
          "exp",
          "exp10",
          "exp2",
          "log",
          "log10",
          "log2",
          "sin",
          "sinh",
          "tan",
          "tanh" ->
          signature.equals(Type.Function.of(x, x));
      case "atan2", "pow" -> signature.equals(Type.Function.of(x, x, x));
      case "ldexp" ->
          parameters.size() == 2 && result.equals(x) && isIntegers(parameters.get(1), x);
      case "powi" ->
          parameters.size() == 2
              && result.equals(x)
              && parameters.get(1) instanceof Type.Int power
              && power.bits() <= Integer.SIZE;
      case "modf", "sincos", "sincospi" ->
          signature.equals(Type.Function.of(Type.Struct.of(x, x), x));
      case "frexp" ->
          parameters.size() == 1
              && result instanceof Type.Struct pair
              && pair.fields().size() == 2
              && pair.fields().get(0).equals(x)
              && isIntegers(pair.fields().get(1), x);
      default -> false;
    };
  }

  private static boolean isSupported(Type type) {
    return type.scalar() instanceof Type.Floating floating && floating.bits() <= Double.SIZE;
  }

  private static boolean isIntegers(Type type, Type shape) {
    return type.scalar() instanceof Type.Int && type.equals(Types.withScalar(shape, type.scalar()));
  }

  /** Leaves an instruction on types wider than a double, for selection to refuse. */
  static void replace(Instruction old, String name, List<Value> operands, Routines routines) {
    if (!isSupported(operands.get(0).type())) {
      return;
    }
    Code code = Code.before(old, routines);
    List<List<Term>> lanes = new ArrayList<>();
    for (Value operand : operands) {
      lanes.add(code.lanes(operand, new Numeric(operand.type().scalar(), true)));
    }
    List<String> functions =
        switch (name) {
          case "frexp" -> List.of("frexp.fraction", "frexp.exponent");
          case "modf" -> List.of("modf.fraction", "modf.whole");
          case "sincos" -> List.of("sin", "cos");
          case "sincospi" -> List.of("sinpi", "cospi");
          case "powi" -> List.of("pown");
          default -> List.of(name);
        };
    if (!(old.type() instanceof Type.Struct pair)) {
      old.replaceWith(compute(code, functions.get(0), lanes, old.type()));
      return;
    }
    Value result = new Constant.Poison(pair);
    for (int field = 0; field < functions.size(); field++) {
      Value member = compute(code, functions.get(field), lanes, pair.fields().get(field));
      result = code.builder().insertValue(result, member, field);
    }
    old.replaceWith(result);
  }

  private static Value compute(Code code, String name, List<List<Term>> operands, Type type) {
    Numeric element = new Numeric(type.scalar(), true);
    return code.join(type, Code.zip(operands, lane -> ScalarMath.apply(name, lane).to(element)));
  }
}
