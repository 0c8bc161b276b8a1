package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;

/** How far from the correctly rounded result the IR lets a division or a square root be. */
public final class Accuracy {
  // In units in the last place. These are OpenCL's bounds, and those of td/jtblgen/Estimates.td.
  private static final float QUOTIENT_ESTIMATE = 2.5f;
  private static final float ROOT_ESTIMATE = 3;
  private static final String KEY = "fpmath";

  private Accuracy() {}

  /** Whether the hardware's estimate will do for an {@code fdiv} or a call of a square root. */
  public static boolean allowsEstimate(Instruction operation) {
    return operation.has(Flag.AFN)
        || (operation.is(Opcode.FDIV) && operation.has(Flag.ARCP))
        || statedError(operation) >= errorOfEstimate(operation);
  }

  /** Says that the hardware's estimate will do. */
  public static void allowEstimate(Instruction operation) {
    Constant error = Constant.Floating.of(errorOfEstimate(operation));
    operation.setMetadata(KEY, new Metadata.Node(new Metadata.Literal(error)));
  }

  /** Makes an instruction accurate enough to replace another. */
  static void tighten(Instruction kept, Instruction replaced) {
    if (statedError(replaced) < statedError(kept)) {
      kept.setMetadata(KEY, replaced.metadata().get(KEY));
    }
  }

  private static float errorOfEstimate(Instruction operation) {
    return operation.is(Opcode.FDIV) ? QUOTIENT_ESTIMATE : ROOT_ESTIMATE;
  }

  private static double statedError(Instruction operation) {
    Metadata.Node node = operation.metadata().get(KEY);
    return node != null && node.constant(0) instanceof Constant.Floating error
        ? error.doubleValue()
        : 0;
  }
}
