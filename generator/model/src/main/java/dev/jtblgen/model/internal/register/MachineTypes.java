package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Resolves the value types of LLVM's library that are aliases, such as a {@code PtrValueType}. An
 * alias shares the number of an earlier type, or from LLVM 22 its {@code LLVMName}.
 */
final class MachineTypes {
  private final Map<Value, Definition> first = new HashMap<>();

  MachineTypes(Description description) {
    if (description.library().followsTblgen()) {
      description.records().derivedFrom("ValueType").stream()
          .sorted(Definition.DEFINITION_ORDER)
          .forEach(type -> identity(type).ifPresent(key -> first.putIfAbsent(key, type)));
    }
  }

  Definition of(Definition type) {
    return identity(type).map(first::get).orElse(type);
  }

  private static Optional<Value> identity(Definition type) {
    return type.findValue("Value").or(() -> type.findValue("LLVMName"));
  }
}
