package dev.jtblgen.model.internal.machine;

import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the sub-registers of registers by name. */
final class RegisterParts {
  private final Map<String, List<String>> direct = new HashMap<>();

  RegisterParts(RegisterModel model) {
    for (RegisterModel.Register each : model.registers()) {
      direct.put(
          each.name(),
          each.subRegisters().stream().map(RegisterModel.SubRegister::register).toList());
    }
  }

  List<String> of(String register) {
    return direct.getOrDefault(register, List.of());
  }

  /** The registers, their parts, and the parts of those. */
  Set<String> closure(List<String> registers) {
    Set<String> all = new HashSet<>(registers);
    registers.forEach(each -> all.addAll(closure(of(each))));
    return all;
  }
}
