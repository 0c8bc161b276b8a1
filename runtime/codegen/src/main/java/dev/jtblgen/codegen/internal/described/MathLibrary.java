package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.builtins.Builtins;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.CallRules;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code frem} and the math intrinsics into calls of C's library, unless a pattern has them.
 */
public final class MathLibrary {
  private static final Type QUAD = Type.Floating.FP128;

  /** The intrinsics of floats of one type that have the name of their function. */
  public static final Set<String> UNARY =
      Set.of(
          ("acos asin atan ceil cos cosh exp exp10 exp2 floor log log10 log2 nearbyint rint round sin"
                  + " sinh sqrt tan tanh trunc")
              .split(" "));

  /** The functions that the selector knows as operations. */
  private static final Map<String, Operation> OPERATIONS =
      Map.of(
          "ceil", Operation.FCEIL,
          "floor", Operation.FFLOOR,
          "fma", Operation.FMA,
          "fmod", Operation.FREM,
          "nearbyint", Operation.FRINT,
          "rint", Operation.FRINT,
          "round", Operation.FROUND,
          "sqrt", Operation.FSQRT,
          "trunc", Operation.FTRUNC);

  private final ModuleLayout layout;
  private final Legality legality;
  private final CallRules rules;
  private final boolean hasLibrary;
  private final CLibrary library;

  MathLibrary(IrModule module, ModuleLayout layout, MachineDescription machine, Legality legality) {
    this.layout = layout;
    this.legality = legality;
    this.rules = machine.callRules();
    this.hasLibrary = rules.hasMath() && !machine.libraryCalls().isEmpty();
    this.library = new CLibrary(module, layout, machine);
  }

  void rewrite(IrFunction function) {
    for (Instruction each : function.instructions(Opcode.CALL, Opcode.FREM)) {
      String name = each.is(Opcode.FREM) ? "fmod" : each.intrinsicFamily();
      if (name.isEmpty()) {
        continue;
      }
      List<Value> operands = each.is(Opcode.FREM) ? each.operands() : each.arguments();
      if (operands.isEmpty() || !isKnown(operands.get(0).type().scalar())) {
        continue;
      }
      if (hasPattern(each, name, operands)) {
        Builtins.leaveToPatterns(each);
      } else if (hasLibrary) {
        replace(each, name, operands);
      }
    }
  }

  private static boolean isKnown(Type type) {
    return type instanceof Type.Floating format && (format.bits() <= Double.SIZE || type == QUAD);
  }

  private boolean hasPattern(Instruction instruction, String name, List<Value> operands) {
    if (name.equals("fmod")) {
      Type format = instruction.type().scalar();
      return covers(Operation.FREM, format) || hasRoutine(Operation.FREM, format);
    }
    if (!Builtins.expands(instruction) || instruction.type() instanceof Type.Vector) {
      return false;
    }
    IrFunction callee = (IrFunction) instruction.callee();
    return legality.covers(
        Operation.NAMED,
        layout.scalars(instruction.type(), instruction.position()).get(0),
        new Detail.Name(callee.name(), false),
        operands.stream()
            .flatMap(each -> layout.scalars(each.type(), instruction.position()).stream())
            .toList());
  }

  private boolean hasRoutine(Operation operation, Type scalar) {
    return legality.library().has(operation, layout.scalar(scalar, Position.NONE));
  }

  private boolean covers(Operation operation, Type scalar) {
    ValueType type = layout.scalar(scalar, Position.NONE);
    int count = operation == Operation.FMA ? 3 : operation == Operation.FREM ? 2 : 1;
    return legality.covers(operation, type, Collections.nCopies(count, type));
  }

  /** Replaces an instruction by calls. If a lane has no function, the calls so far are removed. */
  private void replace(Instruction old, String name, List<Value> operands) {
    Instruction before = old.previous();
    IrBuilder builder = IrBuilder.before(old);
    Value result =
        operands.get(0).type() instanceof Type.Vector vector
            ? byLanes(builder, name, operands, (int) Types.memberCount(vector), old.type())
            : compute(builder, name, operands, old.type());
    if (result != null && result.type().equals(old.type())) {
      old.replaceWith(result);
      return;
    }
    for (Instruction last = old.previous(); !Objects.equals(last, before); last = old.previous()) {
      requireNonNull(last).erase();
    }
  }

  private @Nullable Value byLanes(
      IrBuilder builder, String name, List<Value> operands, int count, Type type) {
    if (!(type instanceof Type.Vector)) {
      return null;
    }
    Value result = new Constant.Poison(type);
    for (int lane = 0; lane < count; lane++) {
      Value index = Constant.Int.of(Type.I32, lane);
      List<Value> scalars = new ArrayList<>();
      for (Value each : operands) {
        scalars.add(
            each.type() instanceof Type.Vector ? builder.extractElement(each, index) : each);
      }
      Value value = compute(builder, name, scalars, type.scalar());
      if (value == null || !value.type().equals(type.scalar())) {
        return null;
      }
      result = builder.insertElement(result, value, index);
    }
    return result;
  }

  /** Null if the code stays in line. */
  private @Nullable Value compute(IrBuilder builder, String name, List<Value> operands, Type type) {
    Value x = operands.get(0);
    Type format = x.type();
    if (isShort(name, format)) {
      return null;
    } else if (format == Type.HALF || format == Type.BFLOAT) {
      return name.equals("fma") || type != format ? null : asFloats(builder, name, operands);
    }
    int count = operands.size();
    boolean isUniform = operands.stream().allMatch(each -> each.type() == format);
    return switch (name) {
      case "atan2", "fmod", "pow" -> isUniform && count == 2 ? call(builder, name, operands) : null;
      case "fma" -> isUniform && count == 3 ? call(builder, name, operands) : null;
      case "roundeven" -> compute(builder, "nearbyint", operands, type);
      case "llrint", "lrint" -> format == QUAD ? toInteger(builder, "rint", x, type) : null;
      case "llround", "lround" -> toInteger(builder, "round", x, type);
      case "ldexp", "powi" -> count == 2 ? withInteger(builder, name, x, operands.get(1)) : null;
      case "frexp" -> withPointer(builder, name, x, library.integer(), type);
      case "modf" -> withPointer(builder, name, x, format, type);
      case "sincos" ->
          pair(builder, type, call(builder, "sin", List.of(x)), call(builder, "cos", List.of(x)));
      default -> UNARY.contains(name) && count == 1 ? call(builder, name, operands) : null;
    };
  }

  /**
   * Whether the legalizer has short code for a function. With {@code frint}, each other rounding
   * takes a few instructions. The {@code LibraryCall} for a square root has the right name only
   * where C's {@code double} has 64 bits.
   */
  private boolean isShort(String name, Type format) {
    Operation operation = OPERATIONS.get(name);
    if (operation == null || covers(operation, format)) {
      return operation != null;
    }
    return switch (operation) {
      case FMA, FREM -> hasRoutine(operation, format);
      case FSQRT -> hasRoutine(operation, format) && rules.doubleType().equals(ValueType.F64);
      default ->
          hasRoutine(operation, format) || (format != QUAD && covers(Operation.FRINT, format));
    };
  }

  private @Nullable Value asFloats(IrBuilder builder, String name, List<Value> operands) {
    Type format = operands.get(0).type();
    List<Value> wider = new ArrayList<>();
    for (Value each : operands) {
      wider.add(each.type() == format ? builder.cast(Opcode.FPEXT, each, Type.FLOAT) : each);
    }
    Value result = compute(builder, name, wider, Type.FLOAT);
    return result == null ? null : builder.cast(Opcode.FPTRUNC, result, format);
  }

  /** The intrinsic's integer need not be the library's {@code long}. */
  private @Nullable Value toInteger(IrBuilder builder, String name, Value x, Type type) {
    Value rounded = type instanceof Type.Int ? compute(builder, name, List.of(x), x.type()) : null;
    return rounded == null ? null : builder.cast(Opcode.FPTOSI, rounded, type);
  }

  private @Nullable Value withInteger(IrBuilder builder, String name, Value x, Value power) {
    if (!(power.type() instanceof Type.Int given) || given.bits() > library.integer().bits()) {
      return null;
    }
    List<Value> operands = List.of(x, builder.resize(power, library.integer(), true));
    String mode = x.type() == Type.FLOAT ? "sf" : x.type() == Type.DOUBLE ? "df" : "tf";
    if (name.equals("ldexp")) {
      return call(builder, name, operands);
    }
    return library.call(builder, "__powi" + mode + "2", x.type(), operands, /* isPure= */ true);
  }

  /** A function whose second result goes through a pointer. */
  private @Nullable Value withPointer(
      IrBuilder builder, String name, Value x, Type second, Type type) {
    if (!library.takesPointers()
        || !(type instanceof Type.Struct pair)
        || pair.fields().size() != 2) {
      return null;
    }
    Instruction room = IrBuilder.before(builder.block().function().entry().first()).alloca(second);
    Value first = call(builder, name, List.of(x, room));
    if (first == null) {
      room.erase();
      return null;
    }
    Value other = builder.load(second, room);
    boolean isExponent = second instanceof Type.Int && pair.fields().get(1) instanceof Type.Int;
    return pair(
        builder,
        type,
        first,
        isExponent ? builder.resize(other, pair.fields().get(1), true) : other);
  }

  private static @Nullable Value pair(
      IrBuilder builder, Type type, @Nullable Value first, @Nullable Value second) {
    if (first == null
        || second == null
        || !type.equals(Type.Struct.of(first.type(), second.type()))) {
      return null;
    }
    return builder.insertValue(builder.insertValue(new Constant.Poison(type), first, 0), second, 1);
  }

  private @Nullable Value call(IrBuilder builder, String stem, List<Value> operands) {
    Type format = operands.get(0).type();
    ValueType type = layout.scalar(format, Position.NONE);
    String suffix;
    if (type.equals(rules.doubleType())) {
      suffix = "";
    } else if (format == Type.FLOAT) {
      suffix = "f";
    } else if (type.equals(rules.longDoubleType())) {
      suffix = "l";
    } else if (format == QUAD) {
      suffix = "f128";
    } else {
      return null;
    }
    boolean isPure = operands.stream().noneMatch(each -> each.type() instanceof Type.Pointer);
    return library.call(builder, stem + suffix, format, operands, isPure);
  }
}
