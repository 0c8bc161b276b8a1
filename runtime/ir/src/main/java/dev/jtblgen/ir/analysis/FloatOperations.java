package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import java.util.Set;

/** Tells floating-point arithmetic from the instructions that only move a number or its sign. */
public final class FloatOperations {
  /** LangRef defines these on the bits of their operands. */
  private static final Set<String> ON_BITS =
      Set.of("arithmetic.fence", "copysign", "fabs", "is.fpclass", "ssa.copy", "fake.use");

  private FloatOperations() {}

  /** Whether an instruction computes with floating-point operands, or rounds to such a result. */
  public static boolean computes(Instruction instruction) {
    return switch (instruction.opcode()) {
      case FADD, FSUB, FMUL, FDIV, FREM, FCMP, FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP ->
          true;
      case ATOMICRMW -> instruction.atomicOperation().isFloating();
      case CALL -> {
        String family = instruction.intrinsicFamily();
        yield !family.isEmpty() && !ON_BITS.contains(family) && hasFloatOperand(instruction);
      }
      default -> false;
    };
  }

  private static boolean hasFloatOperand(Instruction instruction) {
    for (int at = 0; at < instruction.operandCount(); at++) {
      if (instruction.operand(at).type().scalar() instanceof Type.Floating) {
        return true;
      }
    }
    return false;
  }

  /** Whether an instruction takes or gives a value of one floating-point type, or vectors of it. */
  public static boolean involves(Instruction instruction, Type scalar) {
    for (int at = 0; at < instruction.operandCount(); at++) {
      if (instruction.operand(at).type().scalar().equals(scalar)) {
        return true;
      }
    }
    return instruction.type().scalar().equals(scalar);
  }

  /** The keyword of an instruction, or the family of the intrinsic that it calls. */
  public static String nameOf(Instruction instruction) {
    return instruction.isCall() ? instruction.intrinsicFamily() : instruction.opcode().keyword();
  }
}
