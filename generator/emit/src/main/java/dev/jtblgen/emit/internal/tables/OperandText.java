package dev.jtblgen.emit.internal.tables;

import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.OperandList.Group;
import java.util.ArrayList;
import java.util.List;

/** Writes the operands of an instruction's row, in the notation that the runtime reads. */
final class OperandText {
  private OperandText() {}

  static String of(OperandList operands) {
    List<String> outputs = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    List<Group> groups = operands.groups();
    int start = 0;
    while (start < groups.size()) {
      int end = start + 1;
      while (end < groups.size() && groups.get(end).isPart()) {
        end++;
      }
      Group whole = groups.get(start);
      (whole.first() < operands.outputCount() ? outputs : inputs)
          .add(
              end == start + 1
                  ? flat(operands, whole, whole.name(), "")
                  : compound(operands, whole, groups.subList(start + 1, end)));
      start = end;
    }
    String separator = outputs.isEmpty() || inputs.isEmpty() ? "" : ", ";
    return list("outs", outputs) + separator + list("ins", inputs);
  }

  private static String list(String head, List<String> items) {
    return items.isEmpty() ? "" : "(" + head + " " + String.join(", ", items) + ")";
  }

  private static String compound(OperandList operands, Group whole, List<Group> parts) {
    List<String> items = new ArrayList<>();
    int index = 0;
    while (index < parts.size()) {
      Group part = parts.get(index++);
      boolean hasAlias = index < parts.size() && parts.get(index).first() == part.first();
      String alias = hasAlias ? "/$" + quoted(parts.get(index++).name()) : "";
      items.add(flat(operands, part, part.name().substring(whole.name().length() + 1), alias));
    }
    return list(quoted(whole.typeName()) + ":$" + quoted(whole.name()), items);
  }

  private static String flat(OperandList operands, Group group, String name, String alias) {
    Operand operand = operands.flat().get(group.first());
    return (operand.isEarlyClobber() ? "@earlyclobber " : "")
        + quoted(group.typeName())
        + ":$"
        + quoted(name)
        + alias
        + operand.tiedTo().map(output -> " = $" + quoted(output)).orElse("");
  }

  private static String quoted(String name) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < name.length(); index++) {
      char each = name.charAt(index);
      text.append(" ,:()/\\@=".indexOf(each) < 0 ? "" : "\\").append(each);
    }
    return text.toString();
  }
}
