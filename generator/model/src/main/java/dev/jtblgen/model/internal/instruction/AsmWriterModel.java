package dev.jtblgen.model.internal.instruction;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.register.ClassMembers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How one variant prints each instruction, in the instructions' order.
 *
 * @param otherNames for each {@code AltNameOperand}, the name that it gives each register
 */
public record AsmWriterModel(
    long variant, List<Syntax> instructions, Map<String, Map<String, String>> otherNames) {
  /** The text of one instruction. */
  public record Syntax(String opcode, List<Piece> pieces) {}

  /** A run of an instruction's text. */
  public sealed interface Piece {
    record Text(String text) implements Piece {}

    /** A reference to the operand or the part that the description calls {@code name}. */
    sealed interface Operand extends Piece {
      int operand();

      String name();
    }

    /** An operand in its usual form. */
    record Plain(int operand, String name) implements Operand {}

    /** An operand that is printed by its enumeration's spelling. */
    record Spelled(String enumeration, int operand, String name, String type) implements Operand {}

    /**
     * An operand that a hook prints; -1 and no type for {@code ${:modifier}}, which names none.
     *
     * @param isOnlyModified whether the operand would need no hook if it had no modifier
     */
    record Hooked(
        HookCall hook,
        int operand,
        String modifier,
        String name,
        String type,
        boolean isOnlyModified)
        implements Operand {}
  }

  /** Reads every {@code AsmWriter} of a target, in the order listed. */
  public static List<AsmWriterModel> read(
      Description description, Definition target, InstructionModel instructions) {
    Map<Definition, Instruction> byRecord = new LinkedHashMap<>();
    instructions.instructions().forEach(each -> byRecord.put(each.record(), each));
    List<Long> variants =
        target.getDefs("AssemblyWriters").stream()
            .map(writer -> writer.getInt("Variant"))
            .distinct()
            .toList();
    if (variants.isEmpty() || variants.stream().anyMatch(variant -> variant < 0)) {
      throw Description.error(
          target,
          "AssemblyWriters",
          "asm-writer",
          "a target needs at least one AsmWriter, and variants count from 0");
    }
    Map<String, Map<String, String>> otherNames = new TreeMap<>();
    for (Definition type : description.records().derivedFrom("RegisterOperand")) {
      if ((type.isSubclassOf("AltNameOperand") || type.isSubclassOf("ListedRegister"))
          && type.findInt("AltName").isPresent()) {
        otherNames.put(description.names().display(type), otherNames(description, type));
      }
    }
    List<AsmWriterModel> writers = new ArrayList<>();
    for (long variant : variants) {
      writers.add(
          new AsmWriterModel(
              variant,
              description.readEach(
                  List.copyOf(byRecord.keySet()),
                  record ->
                      new AsmStringParser(description, requireNonNull(byRecord.get(record)))
                          .parse(variant)),
              otherNames));
    }
    return List.copyOf(writers);
  }

  private static Map<String, String> otherNames(Description description, Definition type) {
    long index = type.getInt("AltName");
    Map<String, String> names = new LinkedHashMap<>();
    ClassMembers.of(description, type.getDef("RegClass"))
        .forEach(
            (name, register) -> {
              List<String> others = register.getStrings("AltNames");
              if (index < 0 || index >= others.size() || others.get((int) index).isEmpty()) {
                throw Description.error(
                    type,
                    "AltName",
                    "asm-string",
                    "'" + name + "' needs a name at " + index + " of its AltNames");
              }
              names.put(name, others.get((int) index));
            });
    return names;
  }
}
