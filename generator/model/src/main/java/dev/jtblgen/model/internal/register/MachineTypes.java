package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Under LLVM's library a type such as a {@code PtrValueType} is another name for an earlier one,
 * whose number it shares, or from LLVM 22 its {@code LLVMName}.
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
