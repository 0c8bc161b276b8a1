package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers the registers of each class from 1, and remembers what each function must declare. */
final class RegisterDeclarations {
  private final Map<IrFunction, Map<RegisterClass, Integer>> counts = new ConcurrentHashMap<>();

  void extract(MachineFunction function) {
    Map<RegisterClass, Integer> used = new TreeMap<>(Comparator.comparing(RegisterClass::name));
    Map<VirtualRegister, VirtualRegister> renamed = new HashMap<>();
    function.replaceRegisters(
        register ->
            renamed.computeIfAbsent(
                register,
                old ->
                    new VirtualRegister(
                        old.registerClass(), used.merge(old.registerClass(), 1, Integer::sum))));
    counts.put(function.source(), used);
  }

  /** The {@code .reg} directives of a function. */
  List<String> of(IrFunction function) {
    List<String> lines = new ArrayList<>();
    requireNonNull(counts.get(function))
        .forEach(
            (registerClass, count) -> {
              RegisterClassDescriptor described = PTXRegisterInfo.TABLE.describe(registerClass);
              String type = typeName(described.types().get(0), "b");
              lines.add(
                  ".reg " + type + " " + described.virtualPrefix() + "<" + (count + 1) + ">;");
            });
    return lines;
  }

  /** How a declaration spells a type. {@code integer} is the letter for integers. */
  static String typeName(ValueType type, String integer) {
    return type.bits() == 1 ? ".pred" : "." + (type.isFloat() ? "f" : integer) + type.bits();
  }
}
