package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.WordLocator;
import java.util.List;
import java.util.Optional;

/**
 * The operands of an instruction.
 *
 * @param flat the outputs and then the inputs, with compound operands flattened
 * @param groups each name that the description can use, in its order
 */
public record OperandList(
    List<Operand> flat, int outputCount, List<Group> groups, boolean isVariadic) {

  /**
   * A named run of flat operands.
   *
   * @param isPart whether it is a part of a compound operand, which has a group as well
   * @param defaults what it is when a pattern leaves it out; empty if none may
   * @param typeName what to call its type, which no other record is called
   */
  public record Group(
      String name,
      int first,
      int count,
      String printMethod,
      boolean isPart,
      List<Value.Argument> defaults,
      Definition type,
      String typeName) {}

  public List<Operand> inputs() {
    return flat.subList(outputCount, flat.size());
  }

  public Optional<Group> find(String name) {
    return groups.stream().filter(group -> group.name().equals(name)).findFirst();
  }

  /** The group that {@code field} of an instruction calls {@code $name}. */
  public Group require(String name, Definition instruction, String field) {
    return find(name)
        .orElseThrow(
            () ->
                WordLocator.suggest(
                    Description.error(
                        instruction,
                        field,
                        "unknown-operand",
                        "'" + instruction.name() + "' has no operand $" + name),
                    instruction,
                    name,
                    groups.stream().map(Group::name).toList()));
  }
}
