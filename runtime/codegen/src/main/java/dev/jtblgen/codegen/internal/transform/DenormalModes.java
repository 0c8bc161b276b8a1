package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.Set;

/**
 * Gives each operation the denormal mode of its function. LangRef allows a subnormal result to
 * stay, but demands that a subnormal input count as zero. Where the target has a flushing
 * instruction, the operation is marked for it; any other input is flushed in integer arithmetic.
 *
 * <p>This runs before inlining, so that an operation keeps its mode in a caller that has another.
 */
public final class DenormalModes {
  /** The metadata of an operation on floats that flushes both its inputs and its result. */
  private static final String MARK = "jtblgen.flushes";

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

  /** What is done to a subnormal number. */
  private enum Treatment {
    KEEP,
    PRESERVE_SIGN,
    POSITIVE_ZERO
  }

  private record Mode(Treatment output, Treatment input) {
    boolean preservesSign() {
      return output == Treatment.PRESERVE_SIGN && input == Treatment.PRESERVE_SIGN;
    }
  }

  /** Says whether a target flushes the floats of an operation, once the operation is marked. */
  public interface Hardware {
    /** For a target whose instructions all keep subnormal numbers. */
    Hardware NONE = operation -> false;

    boolean flushes(Instruction operation);
  }

  private DenormalModes() {}

  /** Whether an operation was marked to flush subnormal floats, keeping their sign. */
  public static boolean isMarked(Instruction instruction) {
    return instruction.metadata().containsKey(MARK);
  }

  /** Marks an operation on floats as one that flushes. */
  public static void mark(Instruction instruction) {
    instruction.setMetadata(MARK, new Metadata.Node());
  }

  /** Whether a function lets every operation on floats flush, as old GPUs do. */
  public static boolean allowsFlushing(IrFunction function) {
    return ofFloats(function).preservesSign();
  }

  public static void apply(IrModule module, Hardware hardware) {
    for (IrFunction function : module.functions()) {
      Mode floats = ofFloats(function);
      Mode others = modeOf(function, "denormal-fp-math");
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
          mark(each);
        }
        if (readsSubnormals(each)) {
          flushInputs(each, isMarked ? Treatment.KEEP : floats.input(), others.input());
        }
      }
    }
  }

  /** The intrinsic of a target names its own mode. */
  private static boolean readsSubnormals(Instruction operation) {
    String name = FloatOperations.nameOf(operation);
    return !INDIFFERENT.contains(name)
        && (!name.contains(".") || name.startsWith("vector.reduce."));
  }

  private static void flushInputs(Instruction operation, Treatment floats, Treatment others) {
    IrBuilder builder = IrBuilder.before(operation);
    builder.setPosition(operation.position());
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

  private static Mode ofFloats(IrFunction function) {
    String own = "denormal-fp-math-f32";
    return modeOf(function, function.hasAttribute(own) ? own : "denormal-fp-math");
  }

  private static Mode modeOf(IrFunction function, String attribute) {
    String text = function.attributes().function().value(attribute);
    if (text == null) {
      return new Mode(Treatment.KEEP, Treatment.KEEP);
    }
    int comma = text.indexOf(',');
    return new Mode(
        treatment(comma < 0 ? text : text.substring(0, comma), attribute, function),
        treatment(text.substring(comma + 1), attribute, function));
  }

  /** The dynamic mode is the hardware's own. */
  private static Treatment treatment(String word, String attribute, IrFunction function) {
    return switch (word) {
      case "", "ieee", "dynamic" -> Treatment.KEEP;
      case "preserve-sign" -> Treatment.PRESERVE_SIGN;
      case "positive-zero" -> Treatment.POSITIVE_ZERO;
      default ->
          throw new IrException(
              function.position(),
              "\"%s\" takes ieee, preserve-sign, positive-zero or dynamic, not '%s'"
                  .formatted(attribute, word));
    };
  }
}
