package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.FloatOperations;

/** The operations on floats that have a {@code .ftz} form. */
public record FtzOperations(int processor) implements FlushToZero {
  private static final int FIRST_WITH_EXACT_DIVISION = 20;

  @Override
  public boolean flushes(Instruction operation) {
    return switch (FloatOperations.nameOf(operation)) {
      case "atomicrmw",
          "ceil",
          "fadd",
          "fcmp",
          "floor",
          "fmul",
          "fmuladd",
          "fsub",
          "maximumnum",
          "maxnum",
          "minimumnum",
          "minnum" ->
          true;
      case "fpext", "fptrunc" -> FloatOperations.involves(operation, Type.DOUBLE);
      case "fdiv", "fma", "nvvm.sqrt.f", "sqrt" -> processor >= FIRST_WITH_EXACT_DIVISION;
      case "cos", "exp2", "log2", "sin" -> Approximations.mayApproximate(operation);
      default -> false;
    };
  }
}
