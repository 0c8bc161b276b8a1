package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.register.ClassMembers;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what the field of a {@code ListedRegister} holds in place of the {@code HWEncoding}. */
final class RegisterFields {
  private RegisterFields() {}

  /** The field of each register, by its name; empty for any other kind of operand. */
  static Map<String, Long> of(Description description, Definition type) {
    Map<String, Long> fields = new LinkedHashMap<>();
    if (!type.isSubclassOf("ListedRegister")) {
      return fields;
    }
    List<String> order = description.names().of(type.getDefs("Order"));
    List<Long> numbers = type.getInts("Fields");
    for (int index = 0; index < Math.min(order.size(), numbers.size()); index++) {
      fields.put(order.get(index), numbers.get(index));
    }
    if (order.size() != numbers.size()
        || new HashSet<>(fields.values()).size() != order.size()
        || numbers.stream().anyMatch(it -> it < 0 || it > Character.MAX_VALUE)) {
      throw Description.error(
          type,
          "Fields",
          "operand-encoding",
          "each register needs a field of its own, from 0 to 65535");
    }
    if (!fields.keySet().equals(ClassMembers.of(description, type.getDef("RegClass")).keySet())) {
      throw Description.error(
          type,
          "Order",
          "operand-encoding",
          "list exactly the registers of '" + type.getDef("RegClass").name() + "'");
    }
    return fields;
  }
}
