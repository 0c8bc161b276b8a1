package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.codegen.internal.described.MathLibrary;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The functions of {@code math.h} that intrinsics become. The body of each function calls the same
 * intrinsic. This does not recurse, because the compiler expands the intrinsic inline in a module
 * that defines the function.
 */
public final class MathRoutines {
  private final MachineDescription machine;
  private final CTypes types;

  public MathRoutines(MachineDescription machine) {
    this.machine = machine;
    this.types = new CTypes(machine);
  }

  public Optional<IrModule> define(String name) {
    if (name.equals("__powisf2") || name.equals("__powidf2")) {
      return define(name, "powi", name.contains("sf") ? ValueType.F32 : ValueType.F64);
    }
    return define(name, name, machine.callRules().doubleType())
        .or(() -> defineWithSuffix(name, "f", ValueType.F32))
        .or(() -> defineWithSuffix(name, "l", machine.callRules().longDoubleType()));
  }

  private Optional<IrModule> defineWithSuffix(String name, String suffix, ValueType format) {
    return name.endsWith(suffix)
        ? define(name, name.substring(0, name.length() - suffix.length()), format)
        : Optional.empty();
  }

  private Optional<IrModule> define(String name, String stem, ValueType format) {
    Type x = ScalarTypes.toIr(format);
    List<Type> parameters =
        switch (stem) {
          case "atan2", "fmod", "pow" -> List.of(x, x);
          case "fma" -> List.of(x, x, x);
          case "ldexp", "powi" -> List.of(x, types.integer());
          case "frexp", "modf" -> List.of(x, Type.PTR);
          default -> Collections.nCopies(MathLibrary.UNARY.contains(stem) ? 1 : 0, x);
        };
    if (parameters.isEmpty() || format.bits() > Double.SIZE) {
      return Optional.empty();
    }
    IrModule module = new IrModule();
    IrFunction function = module.add(new IrFunction(name, new Type.Function(x, parameters, false)));
    IrBuilder builder = new IrBuilder(function.addBlock(""));
    List<Value> arguments = new ArrayList<>(function.arguments());
    String intrinsic = "llvm." + stem + "." + format;
    builder.returnValue(
        switch (stem) {
          case "fmod" -> builder.binary(Opcode.FREM, arguments.get(0), arguments.get(1));
          case "ldexp", "powi" ->
              builder.call(module, intrinsic + "." + types.integer(), x, arguments);
          case "frexp" ->
              withPointer(module, builder, intrinsic + "." + types.integer(), types.integer());
          case "modf" -> withPointer(module, builder, intrinsic, x);
          default -> builder.call(module, intrinsic, x, arguments);
        });
    return Optional.of(module);
  }

  /** Stores the second result of an intrinsic through the second argument. */
  private static Value withPointer(
      IrModule module, IrBuilder builder, String intrinsic, Type second) {
    List<? extends Value> arguments = builder.block().function().arguments();
    Value x = arguments.get(0);
    Value pair = builder.call(module, intrinsic, Type.Struct.of(x.type(), second), List.of(x));
    builder.store(builder.extractValue(pair, 1), arguments.get(1));
    return builder.extractValue(pair, 0);
  }
}
