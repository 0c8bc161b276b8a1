package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the registers of each class from 1, and declares them. */
final class RegisterDeclarations {
  private final Map<RegisterClass, Integer> counts = new HashMap<>();

  /** Indexed by a register's old number, which is unique across all classes. */
  private @Nullable VirtualRegister[] renamed = new VirtualRegister[64];

  private RegisterDeclarations() {}

  /** Edits the function, and returns its {@code .reg} directives. */
  static List<String> renumber(MachineFunction function, RegisterInfo registers) {
    RegisterDeclarations declarations = new RegisterDeclarations();
    function.replaceRegisters(declarations::rename);
    return declarations.directives(registers);
  }

  private VirtualRegister rename(VirtualRegister old) {
    if (old.number() >= renamed.length) {
      renamed = Arrays.copyOf(renamed, 2 * old.number());
    }
    VirtualRegister fresh = renamed[old.number()];
    if (fresh == null) {
      int count = counts.getOrDefault(old.registerClass(), 0) + 1;
      counts.put(old.registerClass(), count);
      fresh = new VirtualRegister(old.registerClass(), count);
      renamed[old.number()] = fresh;
    }
    return fresh;
  }

  private List<String> directives(RegisterInfo registers) {
    List<RegisterClass> used = new ArrayList<>(counts.keySet());
    used.sort(Comparator.comparing(RegisterClass::name));
    List<String> lines = new ArrayList<>();
    for (RegisterClass each : used) {
      RegisterClassDescriptor described = registers.describe(each);
      String type = typeName(described.types().get(0), "b");
      int limit = counts.getOrDefault(each, 0) + 1;
      lines.add(".reg " + type + " " + described.virtualPrefix() + "<" + limit + ">;");
    }
    return lines;
  }

  /** How a declaration spells a type. {@code integer} is the letter for integers. */
  static String typeName(ValueType type, String integer) {
    return type.bits() == 1 ? ".pred" : "." + (type.isFloat() ? "f" : integer) + type.bits();
  }
}
