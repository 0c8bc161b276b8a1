package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.transform.Accuracy;
import dev.jtblgen.codegen.internal.transform.Effects;
import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Use;
import dev.jtblgen.mc.select.Operation;

/**
 * Gives a floating-point node the properties that patterns test, such as whether it flushes
 * subnormal numbers.
 */
final class FloatDetails {
  private FloatDetails() {}

  /** The detail of the nodes for an instruction, or for a call of an intrinsic. */
  static Detail of(Instruction instruction, Operation operation) {
    if (operation == Operation.FNEG || operation == Operation.FABS) {
      return Effects.hidesNaNPayload(instruction) ? Detail.Plain.ALLOWS_ANY_NAN : Detail.NONE;
    }
    boolean mayFuse =
        (operation == Operation.FADD || operation == Operation.FSUB || operation == Operation.FMUL)
            && (instruction.has(Flag.CONTRACT) || instruction.intrinsicFamily().equals("fmuladd"))
            && !(operation == Operation.FMUL && isFenced(instruction));
    if (FlushToZero.isMarked(instruction)) {
      return mayFuse ? Detail.Plain.FLUSHES_AND_ALLOWS_CONTRACTION : Detail.Plain.FLUSHES;
    }
    if ((operation == Operation.FDIV || operation == Operation.FSQRT)
        && Accuracy.allowsEstimate(instruction)) {
      return Detail.Plain.ALLOWS_ESTIMATE;
    }
    if (mayFuse) {
      return Detail.Plain.ALLOWS_CONTRACTION;
    }
    return instruction.isCall() && instruction.has(Flag.NNAN)
        ? Detail.Plain.ASSUMES_NO_NANS
        : Detail.NONE;
  }

  /** A product that goes into {@code llvm.arithmetic.fence} is rounded before any sum. */
  private static boolean isFenced(Instruction product) {
    for (Use use : product.uses()) {
      if (use.user().intrinsicFamily().equals("arithmetic.fence")) {
        return true;
      }
    }
    return false;
  }
}
