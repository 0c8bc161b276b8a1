package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.DenormalMode;
import dev.jtblgen.ir.analysis.DenormalMode.Treatment;
import dev.jtblgen.ir.analysis.FloatOperations;
import java.util.Set;

/**
 * Gives each operation the denormal mode of its function. LangRef allows a subnormal result to
 * stay, but demands that a subnormal input count as zero. Where the target has a flushing
 * instruction, the operation is marked for it; any other input is flushed in integer arithmetic.
 *
 * <p>This runs before inlining, so that an operation keeps its mode in a caller that has another.
 */
public final class DenormalModes {
  /** A subnormal input gives these the result that zero gives, or they have no float input. */
  private static final Set<String> INDIFFERENT =
      Set.of(
          "atomicrmw",
          "fptosi",
          "fptoui",
          "fptosi.sat",
          "fptoui.sat",
          "sitofp",
          "uitofp",
          "lrint",
          "llrint",
          "lround",
          "llround",
          "nearbyint",
          "rint",
          "round",
          "roundeven",
          "trunc");

  private DenormalModes() {}

  public static void apply(IrModule module, FlushToZero hardware) {
    for (IrFunction function : module.functions()) {
      DenormalMode floats = DenormalMode.ofFloats(function);
      DenormalMode others = DenormalMode.ofOtherTypes(function);
      if (floats.input() == Treatment.KEEP && others.input() == Treatment.KEEP) {
        continue;
      }
      for (Instruction each : function.instructions()) {
        if (!FloatOperations.computes(each)) {
          continue;
        }
        boolean isMarked =
            floats.preservesSign()
                && FloatOperations.involves(each, Type.FLOAT)
                && hardware.flushes(each);
        if (isMarked) {
          FlushToZero.mark(each);
        }
        if (readsSubnormals(each)) {
          flushInputs(each, isMarked ? Treatment.KEEP : floats.input(), others.input());
        }
      }
    }
  }

  /** A target's own intrinsic, whose name has a dot, states its denormal mode in that name. */
  private static boolean readsSubnormals(Instruction operation) {
    String name = FloatOperations.nameOf(operation);
    return !INDIFFERENT.contains(name)
        && (!name.contains(".") || name.startsWith("vector.reduce."));
  }

  private static void flushInputs(Instruction operation, Treatment floats, Treatment others) {
    IrBuilder builder = IrBuilder.before(operation);

    for (int at = 0; at < operation.operandCount(); at++) {
      Value input = operation.operand(at);
      if (input.type().scalar() instanceof Type.Floating format && format.bits() <= Double.SIZE) {
        Treatment treatment = format == Type.FLOAT ? floats : others;
        if (treatment != Treatment.KEEP) {
          operation.setOperand(at, flush(builder, input, format, treatment));
        }
      }
    }
  }

  private static Value flush(
      IrBuilder builder, Value input, Type.Floating format, Treatment treatment) {
    Type integer = Types.withScalar(input.type(), new Type.Int(format.bits()));
    long sign = 1L << (format.bits() - 1);
    long magnitude = sign - 1;
    long normal = 1L << format.fractionBits();
    Value bits = builder.cast(Opcode.BITCAST, input, integer);
    // Zero wraps round to the greatest number, so that -0.0 stays as it is.
    Value below =
        builder.binary(
            Opcode.SUB,
            builder.binary(Opcode.AND, bits, Constant.integer(integer, magnitude)),
            Constant.integer(integer, 1));
    Value isSubnormal =
        builder.compare(Predicate.ULT, below, Constant.integer(integer, normal - 1));
    Value zero =
        treatment == Treatment.PRESERVE_SIGN
            ? builder.binary(Opcode.AND, bits, Constant.integer(integer, sign))
            : Constant.zero(integer);
    return builder.cast(Opcode.BITCAST, builder.select(isSubnormal, zero, bits), input.type());
  }
}
