package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Set;

/** Writes the bodies of library routines, for a machine that has only simple integer operations. */
public final class SoftArithmetic {
  /** What {@link #define} can compute. */
  public static final Set<Operation> OPERATIONS =
      Set.of(
          Operation.FADD,
          Operation.FSUB,
          Operation.FMUL,
          Operation.FDIV,
          Operation.FSQRT,
          Operation.FP_EXTEND,
          Operation.FP_ROUND,
          Operation.FP_TO_SINT,
          Operation.FP_TO_UINT,
          Operation.SINT_TO_FP,
          Operation.UINT_TO_FP,
          Operation.MUL,
          Operation.SDIV,
          Operation.SREM,
          Operation.UDIV,
          Operation.UREM,
          Operation.SHL,
          Operation.SRA,
          Operation.SRL);

  /** What a routine that compares returns in each case. */
  public record Answers(int less, int equal, int greater, int unordered) {}

  private final IrFunction function;
  private final Code code;
  private final int intBits;

  /** Starts the body of a function of the module. C's {@code int} has {@code intBits}. */
  public SoftArithmetic(IrModule module, IrFunction function, int intBits) {
    this.function = function;
    this.code = new Routines(module, true).start(function);
    this.intBits = intBits;
  }

  /** Returns the value of an operation on the arguments. */
  public void define(Operation operation) {
    code.builder().returnValue(compute(operation).value());
  }

  /** Returns a structure of the quotient and the remainder. */
  public void defineDivision(boolean isSigned) {
    IrBuilder builder = code.builder();
    List<Term> results = divide(isSigned);
    Value pair = new Constant.Poison(function.signature().result());
    for (int index = 0; index < results.size(); index++) {
      pair = builder.insertValue(pair, results.get(index).value(), index);
    }
    builder.returnValue(pair);
  }

  /** Compares two floats. */
  public void defineComparison(Answers answers) {
    Numeric type = result(true);
    Term answer =
        operands()
            .compare(
                signed(0),
                signed(1),
                code.constant(type, answers.less()),
                code.constant(type, answers.equal()),
                code.constant(type, answers.greater()),
                code.constant(type, answers.unordered()));
    code.builder().returnValue(answer.value());
  }

  private Term compute(Operation operation) {
    return switch (operation) {
      case FADD -> operands().add(signed(0), signed(1));
      case FSUB -> operands().add(signed(0), signed(1).negate());
      case FMUL -> operands().multiply(signed(0), signed(1));
      case FDIV -> operands().divide(signed(0), signed(1));
      case FSQRT -> operands().squareRoot(signed(0));
      case FP_EXTEND, FP_ROUND -> results().from(operands(), signed(0));
      case FP_TO_SINT -> operands().toInteger(signed(0), result(true));
      case FP_TO_UINT -> operands().toInteger(signed(0), result(false));
      case SINT_TO_FP -> results().fromInteger(signed(0));
      case UINT_TO_FP -> results().fromInteger(signed(0).bits());
      case MUL -> SoftIntegers.multiply(signed(0), signed(1));
      case SDIV, UDIV -> divide(operation == Operation.SDIV).get(0);
      case SREM, UREM -> divide(operation == Operation.SREM).get(1);
      case SHL -> SoftIntegers.shift(signed(0), signed(1), Term::shiftLeft);
      case SRA -> SoftIntegers.shift(signed(0), signed(1), Term::shiftRight);
      case SRL -> SoftIntegers.shift(signed(0).bits(), signed(1), Term::shiftRight);
      default -> throw new IllegalArgumentException("no routine computes " + operation);
    };
  }

  private List<Term> divide(boolean isSigned) {
    return isSigned
        ? SoftIntegers.divide(signed(0), signed(1))
        : SoftIntegers.divide(signed(0).bits(), signed(1).bits());
  }

  private Term signed(int index) {
    Value argument = function.arguments().get(index);
    return new Term(code, new Numeric(argument.type(), true), argument);
  }

  private Numeric result(boolean isSigned) {
    Type type = function.signature().result();
    return new Numeric(type, isSigned);
  }

  private SoftFloat operands() {
    return new SoftFloat(code, signed(0).type(), intBits);
  }

  private SoftFloat results() {
    return new SoftFloat(code, result(true), intBits);
  }
}
