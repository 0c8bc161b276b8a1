package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.admit.VariadicLists;
import dev.jtblgen.codegen.spi.StatedProcessor;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.FloatOperations;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.VaList;
import dev.jtblgen.mc.machine.VariadicSlots;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares the ABI that a module was made for with a machine's calling convention. */
final class Abi {

  private final String architecture;
  private final MachineDescription machine;
  private final Convention convention;
  private final RegisterInfo registers;

  Abi(
      String architecture,
      MachineDescription machine,
      Convention convention,
      RegisterInfo registers) {
    this.convention = convention;
    this.architecture = architecture;
    this.machine = machine;
    this.registers = registers;
  }

  /** The layout of variable arguments. */
  VariadicLists variadicLists() {
    return new VariadicLists(
        machine.pointer().bytes(),
        VariadicSlots.mostAlignment(machine, convention.arguments(), registers),
        machine.vaList().map(VaList::architectures).orElse(List.of()));
  }

  /** Refuses a module whose calls would not agree with other code for the ABI that it names. */
  void check(IrModule module) {
    for (Metadata.Node flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      String name = flag.text(2);
      if ("target-abi".equals(flag.text(1)) && name != null) {
        checkName(module, name, flag.position());
      }
    }
    if (module.triple().endsWith("hf")) {
      requireFloatRegisters(module, module.triple(), ValueType.F32);
    }
  }

  /** A last letter after the width, as in {@code ilp32d}, names the widest float in a register. */
  private void checkName(IrModule module, String name, Position place) {
    String base = name;
    if (name.matches(".*\\d[fdq]")) {
      base = name.substring(0, name.length() - 1);
      requireFloatRegisters(module, name, name.endsWith("f") ? ValueType.F32 : ValueType.F64);
    }
    String own = machine.abi();
    if (StatedProcessor.isFor(module, architecture)
        && !own.isEmpty()
        && !own.equals(name)
        && !convention.abis().contains(name)
        && !own.equals(base)) {
      throw new IrException(
          place, "the module is for the ABI %s, and the target's is %s".formatted(name, own));
    }
  }

  /**
   * Requires the ABI's float registers. Even a module that passes no float calls library routines,
   * which follow the ABI.
   */
  private void requireFloatRegisters(IrModule module, String name, ValueType widest) {
    for (RegisterClassDescriptor each : registers.classes()) {
      if (each.isAllocatable() && each.types().contains(widest)) {
        return;
      }
    }
    for (IrFunction function : module.functions()) {
      Definition user = firstUserOfFloats(function);
      if (user != null) {
        throw new IrException(
            user.position(),
            "the ABI %s passes floating-point numbers in registers that the target lacks"
                .formatted(name));
      }
    }
  }

  private static @Nullable Definition firstUserOfFloats(IrFunction function) {
    if (!function.isIntrinsic() && passesFloats(function.signature())) {
      return function;
    }
    for (Instruction each : function.instructions()) {
      if (FloatOperations.computes(each)
          || (each.isCall() && each.calledFunction() == null && passesFloats(each.signature()))) {
        return each;
      }
    }
    return null;
  }

  private static boolean passesFloats(Type.Function signature) {
    return isFloating(signature.result())
        || signature.parameters().stream().anyMatch(Abi::isFloating);
  }

  /** These ABIs also put a small structure of floats in their registers. */
  private static boolean isFloating(Type type) {
    return type.scalar() instanceof Type.Floating
        || (type instanceof Type.Array array && array.element() instanceof Type.Floating)
        || (type instanceof Type.Struct struct
            && struct.fields().stream().anyMatch(Type.Floating.class::isInstance));
  }
}
