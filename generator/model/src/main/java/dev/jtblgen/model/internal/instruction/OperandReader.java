package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Operand.Kind;
import dev.jtblgen.model.internal.instruction.OperandList.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the operand lists and constraints of one instruction. */
final class OperandReader {
  static final String DEFAULT_PRINT_METHOD = "printOperand";

  private static final Pattern TIE = Pattern.compile("\\$([\\w.]+)\\s*=\\s*\\$([\\w.]+)");
  private static final Pattern EARLY_CLOBBER = Pattern.compile("@earlyclobber\\s+\\$([\\w.]+)");

  private final RecordNames names;
  private final Map<Definition, OperandEnum> enumerations;
  private final Map<Definition, Operand.Range> encoded;
  private final Definition instruction;
  private final List<Operand> flat = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private String field = "";
  private boolean isVariadic;

  OperandReader(
      RecordNames names,
      Map<Definition, OperandEnum> enumerations,
      Map<Definition, Operand.Range> encoded,
      Definition instruction) {
    this.encoded = encoded;
    this.enumerations = enumerations;
    this.names = names;
    this.instruction = instruction;
  }

  OperandList read() {
    readList("OutOperandList", "outs");
    int outputCount = flat.size();
    readList("InOperandList", "ins");
    OperandList unconstrained = new OperandList(flat, outputCount, groups, isVariadic);
    field = "Constraints";
    for (String constraint : instruction.getString(field).split(",", -1)) {
      constrain(constraint.strip(), unconstrained);
    }
    return new OperandList(List.copyOf(flat), outputCount, List.copyOf(groups), isVariadic);
  }

  /** The operand of an alias that has a name, which is added when it is first met. */
  Group ofAlias(String name, Definition type) {
    field = "ResultInst";
    if (ofAlias().find(name).isEmpty()) {
      add(name, type, List.of());
    }
    return ofAlias().find(name).orElseThrow();
  }

  OperandList ofAlias() {
    return new OperandList(List.copyOf(flat), 0, List.copyOf(groups), false);
  }

  private void readList(String listField, String operator) {
    field = listField;
    Value.Dag list = instruction.getDag(field);
    if (!list.operator().toString().equals(operator)) {
      throw error(field + " must start with '" + operator + "', not '" + list.operator() + "'");
    }
    for (Value.Argument argument : list.arguments()) {
      // (Memory $base, $offset):$address also names the parts.
      Value.Dag partNames = argument.value() instanceof Value.Dag dag ? dag : null;
      Definition type = typeOf(partNames == null ? argument.value() : partNames.operator());
      if (operator.equals("outs") && type.isSubclassOf("_RegisterList")) {
        throw error("a list of registers is one of the ins, even if the instruction writes them");
      } else if (type.name().equals("variable_ops")) {
        isVariadic = true;
      } else {
        String name =
            argument.name().orElseThrow(() -> error("'" + type.name() + "' has no $name"));
        add(name, type, partNames == null ? List.of() : partNames.arguments());
      }
    }
  }

  private void add(String name, Definition type, List<Value.Argument> partNames) {
    List<Value.Argument> parts =
        type.findDag("MIOperandInfo").map(Value.Dag::arguments).orElse(List.of());
    if (!partNames.isEmpty() && partNames.size() != parts.size()) {
      throw error("'" + type.name() + "' has " + parts.size() + " parts, not " + partNames.size());
    }
    addGroup(name, type, Math.max(1, parts.size()), false);
    if (parts.isEmpty()) {
      flat.add(new Operand(name, kindOf(type, false), Optional.empty(), false, type));
    }
    for (int index = 0; index < parts.size(); index++) {
      Definition partType = typeOf(parts.get(index).value());
      String partName = name + "." + parts.get(index).name().orElse(Integer.toString(index));
      addGroup(partName, partType, 1, true);
      if (!partNames.isEmpty()) {
        partNames.get(index).name().ifPresent(alias -> addGroup(alias, partType, 1, true));
      }
      flat.add(new Operand(partName, kindOf(partType, true), Optional.empty(), false, partType));
    }
  }

  private void addGroup(String name, Definition type, int count, boolean isPart) {
    if (!isPart && groups.stream().anyMatch(group -> group.name().equals(name))) {
      throw error("two operands are called $" + name);
    }
    String printMethod =
        type.findString("PrintMethod").filter(it -> !it.isEmpty()).orElse(DEFAULT_PRINT_METHOD);
    List<Value.Argument> defaults =
        type.findDag("DefaultOps").map(Value.Dag::arguments).orElse(List.of());
    groups.add(
        new Group(
            name, flat.size(), count, printMethod, isPart, defaults, type, names.display(type)));
  }

  private Definition typeOf(Value value) {
    if (value instanceof Value.Def def) {
      return def.definition();
    }
    throw error("an operand needs a register class or an Operand as its type, not " + value);
  }

  private Kind kindOf(Definition type, boolean isPart) {
    Definition registers = type.isSubclassOf("RegisterOperand") ? type.getDef("RegClass") : type;
    if (registers.isSubclassOf("RegisterClass") || registers.isSubclassOf("RegClassByHwMode")) {
      return new Kind.InClass(names.of(registers), type.isSubclassOf("RegisterOrImmediate"));
    }
    if (registers.isSubclassOf("PointerLikeRegClass")
        || registers.isSubclassOf("RegisterClassLike")) {
      return new Kind.AnyRegister();
    }
    if (type.isSubclassOf("Operand")) {
      return new Kind.Immediate(
          names.of(type),
          type.getDef("Type").name(),
          type.isSubclassOf("EnumOperand")
              ? type.findDef("Enumeration").map(enumerations::get)
              : Optional.empty(),
          encoded.containsKey(type) ? Optional.of(encoded.get(type)) : rangeOf(type));
    }
    // LLVM checks no part of a compound operand, and M68k has bare types there.
    if (type.isSubclassOf("ValueType") && isPart) {
      return new Kind.Immediate(names.of(type), type.name(), Optional.empty(), Optional.empty());
    }
    if (type.isSubclassOf("unknown_class")) {
      return new Kind.Immediate(names.of(type), "OtherVT", Optional.empty(), Optional.empty());
    }
    throw error("'" + type.name() + "' is neither a register class nor an Operand");
  }

  private static Optional<Operand.Range> rangeOf(Definition type) {
    boolean isTarget = type.isSubclassOf("BranchTarget");
    if (!isTarget && !type.isSubclassOf("RangedImmediate")) {
      return Optional.empty();
    }
    Operand.Range range =
        new Operand.Range(
            type.getInt("Least"),
            type.getInt("Most"),
            type.getInt("MultipleOf"),
            isTarget ? OptionalInt.of((int) type.getInt("Origin")) : OptionalInt.empty(),
            Optional.empty());
    if (range.least() > range.most() || range.multipleOf() < 1) {
      throw new DiagnosticException(
          type.error("operand-range", "'" + type.name() + "' takes no number: " + range));
    }
    return Optional.of(range);
  }

  private void constrain(String constraint, OperandList operands) {
    Matcher tie = TIE.matcher(constraint);
    Matcher clobber = EARLY_CLOBBER.matcher(constraint);
    if (tie.matches()) {
      Group left = operands.require(tie.group(1), instruction, field);
      Group right = operands.require(tie.group(2), instruction, field);
      int output = Math.min(left.first(), right.first());
      int input = Math.max(left.first(), right.first());
      if (output >= operands.outputCount() || input < operands.outputCount()) {
        throw error("\"" + constraint + "\" must tie an output to an input");
      }
      for (int part = 0; part < Math.min(left.count(), right.count()); part++) {
        Operand tied = flat.get(input + part);
        Optional<String> target = Optional.of(flat.get(output + part).name());
        if (tied.tiedTo().isPresent() && !tied.tiedTo().equals(target)) {
          throw error("$" + tied.name() + " is tied to two outputs");
        }
        flat.set(input + part, new Operand(tied.name(), tied.kind(), target, false, tied.type()));
      }
    } else if (clobber.matches()) {
      int index = operands.require(clobber.group(1), instruction, field).first();
      Operand early = flat.get(index);
      flat.set(index, new Operand(early.name(), early.kind(), early.tiedTo(), true, early.type()));
    } else if (!constraint.isEmpty()) {
      throw error("\"" + constraint + "\" is neither \"$a = $b\" nor \"@earlyclobber $a\"");
    }
  }

  private DiagnosticException error(String message) {
    return Description.error(instruction, field, "operand-list", message);
  }
}
