package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Reads the records of {@code jtblgen/Flags.td}. {@link FlagChecks} checks them against the
 * patterns.
 */
final class FlagReader {
  static final String TAG = "flags";

  /** Pairs of relations of which exactly one holds. */
  private static final String INTEGER_OPPOSITES = "EQ NE LT GE GT LE ULT UGE UGT ULE";

  private static final String FLOAT_OPPOSITES =
      "OEQ UNE ONE UEQ OLT UGE OLE UGT OGT ULE OGE ULT O UO";

  private final Description description;
  private final RecordNames names;
  private final RegisterModel registers;
  private final InstructionModel instructions;
  private final Map<Definition, Instruction> byRecord = new HashMap<>();

  private FlagReader(
      Description description, RegisterModel registers, InstructionModel instructions) {
    this.description = description;
    this.names = description.names();
    this.registers = registers;
    this.instructions = instructions;
    instructions.instructions().forEach(each -> byRecord.put(each.record(), each));
  }

  /** Empty if the description has no flags. A class of the user's may be called Flag too. */
  static Optional<FlagModel> read(
      Description description,
      RegisterModel registers,
      InstructionModel instructions,
      SelectionModel selection) {
    if (description.records().findClass("ChainedComparison").isEmpty()
        || description.records().findClass("RestoresFlags").isEmpty()) {
      return Optional.empty();
    }
    FlagModel model = new FlagReader(description, registers, instructions).read(selection);
    if (!description.hasErrors()) {
      new FlagChecks(description, instructions, model).check(selection);
    }
    return model.flags().isEmpty() ? Optional.empty() : Optional.of(model);
  }

  private List<Definition> all(String className) {
    return description.sorted(className, Comparator.naturalOrder());
  }

  private FlagModel read(SelectionModel selection) {
    SortedMap<String, String> flags = new TreeMap<>();
    for (Definition flag : all("Flag")) {
      flags.put(names.of(flag), names.of(flag.getDef("StatusRegister")));
      if (flags.size() > Long.SIZE) {
        throw new DiagnosticException(flag.error(TAG, "a machine has at most 64 flags"));
      }
    }
    List<FlagModel.Setting> settings = new ArrayList<>();
    description.readEach(instructionsOf("SetsFlags"), this::settings).forEach(settings::addAll);
    SortedMap<String, String> opposites = new TreeMap<>();
    List<FlagModel.Comparison> comparisons =
        description.readEach(
            all("Comparison"),
            each -> comparison(each, typesOf(each, selection, settings), opposites));
    SortedMap<String, String> twins = new TreeMap<>();
    description.readEach(all("FlagTwin"), this::twin).forEach(each -> twins.putAll(each));
    return new FlagModel(
        flags,
        description.readEach(all("ConditionCode"), this::code),
        opposites,
        comparisons,
        names.of(instructionsOf("KeepsFlags")),
        names.of(instructionsOf("RestoresFlags")),
        List.copyOf(settings),
        twins,
        predication());
  }

  private List<Definition> instructionsOf(String className) {
    return instructions.instructions().stream()
        .map(Instruction::record)
        .filter(each -> each.isSubclassOf(className))
        .toList();
  }

  private FlagModel.Code code(Definition record) {
    if (record.getDefs("Flags").isEmpty()) {
      throw Description.error(
          record,
          "Flags",
          TAG,
          "a condition code tests at least one flag; one that always holds is a plain EnumCase");
    }
    return new FlagModel.Code(
        record.getString("Opcode"), record.getInt("Value"), names.of(record.getDefs("Flags")));
  }

  /** The types that patterns and instructions compare in this way. */
  private static Set<String> typesOf(
      Definition comparison, SelectionModel selection, List<FlagModel.Setting> settings) {
    String name = comparison.getString("Opcode");
    Set<String> types = new HashSet<>();
    for (SelectionModel.Rule<?> rule : selection.patterns()) {
      if (rule.match().shape().equals(new Shape.Named(name, false))) {
        rule.match().operands().stream().map(Match::types).forEach(types::addAll);
      }
    }
    settings.stream()
        .filter(it -> it.comparison().equals(name))
        .forEach(it -> types.add(it.type()));
    return types;
  }

  private FlagModel.Comparison comparison(
      Definition record, Set<String> types, SortedMap<String, String> opposites) {
    boolean ofIntegers = types.stream().anyMatch(type -> type.startsWith("i"));
    boolean ofFloats = types.stream().anyMatch(type -> !type.startsWith("i"));
    if (ofIntegers && ofFloats) {
      throw new DiagnosticException(
          record.error(
              TAG,
              "'%s' compares both integers and floats, whose relations differ; define a Comparison for each"
                  .formatted(record.name())));
    }
    SortedMap<String, String> meanings = new TreeMap<>();
    for (Definition each : record.getDefs("Meanings")) {
      String relation = each.getDef("Relation").name();
      String known = INTEGER_OPPOSITES + (ofIntegers ? "" : " " + FLOAT_OPPOSITES);
      if (!List.of(known.split(" ")).contains(relation.replaceFirst("^SET", ""))) {
        throw Description.error(
            record,
            "Meanings",
            TAG,
            relation + " is no relation of " + (ofIntegers ? "integers" : "the base library"));
      }
      if (meanings.put(relation, each.getDef("Test").getString("Opcode")) != null) {
        throw Description.error(record, "Meanings", TAG, relation + " is listed twice");
      }
    }
    if (!types.isEmpty()) {
      String[] relations = (ofFloats ? FLOAT_OPPOSITES : INTEGER_OPPOSITES).split(" ", -1);
      for (int at = 0; at < relations.length; at++) {
        String code = meanings.get("SET" + relations[at]);
        String other = meanings.get("SET" + relations[at ^ 1]);
        if (code != null && code.equals(other)) {
          throw Description.error(
              record,
              "Meanings",
              TAG,
              "%s cannot test both SET%s and its opposite, SET%s"
                  .formatted(code, relations[at], relations[at ^ 1]));
        }
        if (code != null && other != null && testsTheSameFlags(code, other)) {
          opposites.putIfAbsent(code, other);
        }
      }
    }
    Optional<Definition> first = record.findDef("First");
    if (first.filter(it -> it.isSubclassOf("ChainedComparison")).isPresent()) {
      throw Description.error(
          record, "First", TAG, "the lowest words need a Comparison that is not chained");
    }
    return new FlagModel.Comparison(
        record.getString("Opcode"), meanings, first.map(it -> it.getString("Opcode")));
  }

  /** Codes over different flags may be opposites after one comparison, and not after another. */
  private boolean testsTheSameFlags(String code, String other) {
    return description.records().derivedFrom("ConditionCode").stream()
            .filter(each -> List.of(code, other).contains(each.getString("Opcode")))
            .map(each -> Set.copyOf(each.getDefs("Flags")))
            .distinct()
            .count()
        == 1;
  }

  private List<FlagModel.Setting> settings(Definition record) {
    Instruction instruction = instructionOf(record);
    Function<String, DiagnosticException> error =
        message -> Description.error(record, "FlagsAsAfter", TAG, message);
    List<FlagModel.Setting> settings = new ArrayList<>();
    for (Value.Dag dag : record.getDags("FlagsAsAfter")) {
      Optional<Definition> comparison =
          dag.operatorDef()
              .filter(it -> it.isSubclassOf("Comparison") && !it.isSubclassOf("ChainedComparison"));
      if (comparison.isEmpty() || dag.arguments().size() != 2) {
        throw error.apply(dag + " must be a Comparison, not a chained one, with two operands");
      }
      Set<String> stated = new HashSet<>();
      Set<String> held = new HashSet<>();
      List<PseudoStep.Source> sources = new ArrayList<>();
      for (Value.Argument argument : dag.arguments()) {
        if (argument.value() instanceof Value.Int number) {
          sources.add(new PseudoStep.FixedNumber(number.value()));
          continue;
        }
        String name =
            argument
                .name()
                .orElseThrow(() -> error.apply("what is compared is a $name or a number"));
        int index = instruction.operands().require(name, record, "FlagsAsAfter").first();
        sources.add(new PseudoStep.Copied(index));
        held.addAll(typesIn(instruction.operands().flat().get(index)));
        if (argument.value() instanceof Value.Def type
            && type.definition().isSubclassOf("ValueType")) {
          stated.add(type.definition().name());
        }
      }
      Set<String> types = stated.isEmpty() ? held : stated;
      if (types.size() != 1) {
        throw error.apply(dag + " needs one type; state it, as in i32:$name");
      }
      settings.add(
          new FlagModel.Setting(
              instruction.name(),
              comparison.get().getString("Opcode"),
              types.iterator().next(),
              sources.get(0),
              sources.get(1)));
    }
    return settings;
  }

  private List<String> typesIn(Operand operand) {
    return registers.classes().stream()
        .filter(
            each ->
                operand.kind() instanceof Operand.Kind.InClass in
                    && in.registerClass().equals(each.name()))
        .flatMap(each -> each.types().stream())
        .toList();
  }

  private Instruction instructionOf(Definition record) {
    Instruction instruction = byRecord.get(record);
    if (instruction == null) {
      throw new DiagnosticException(record.error(TAG, "this is no instruction of the target"));
    }
    return instruction;
  }

  private Map<String, String> twin(Definition record) {
    Instruction plain = instructionOf(record.getDef("Plain"));
    Instruction twin = instructionOf(record.getDef("Twin"));
    String fault = "";
    if (!twin.record().isSubclassOf("SetsFlags")) {
      fault = "must be a SetsFlags, which says what its flags mean";
    } else if (!signature(plain).equals(signature(twin))) {
      fault = "must have the operands of '" + plain.name() + "', in the same order";
    } else if (!plain
        .record()
        .getDefs("Predicates")
        .containsAll(twin.record().getDefs("Predicates"))) {
      fault = "has Predicates that '" + plain.name() + "' lacks, so it cannot always replace it";
    }
    if (!fault.isEmpty()) {
      throw Description.error(record, "Twin", TAG, "'" + twin.name() + "' " + fault);
    }
    return Map.of(plain.name(), twin.name());
  }

  private static List<Object> signature(Instruction instruction) {
    return List.of(
        instruction.operands().outputCount(),
        instruction.operands().flat().stream()
            .map(each -> List.of(each.kind(), each.tiedTo().isPresent(), each.isEarlyClobber()))
            .toList());
  }

  private Optional<FlagModel.Predication> predication() {
    List<Definition> found = all("Predication");
    return description.atMostOne(found, "Predication").map(this::predication);
  }

  private FlagModel.Predication predication(Definition record) {
    Definition operand = record.getDef("PredicateOperand");
    List<Definition> cases = operand.getDef("Enumeration").getDefs("Cases");
    Definition always = record.getDef("Always");
    if (!cases.contains(always) || always.isSubclassOf("ConditionCode")) {
      throw Description.error(
          record,
          "Always",
          TAG,
          "'%s' must be a case of '%s', and no ConditionCode"
              .formatted(always.name(), operand.name()));
    }
    for (Definition code : all("ConditionCode")) {
      if (!cases.contains(code)) {
        throw Description.error(
            record,
            "PredicateOperand",
            TAG,
            "add the ConditionCode '%s' to the cases of '%s'"
                .formatted(code.name(), operand.name()));
      }
    }
    long limit = record.getInt("Limit");
    if (limit < 1 || limit > Byte.MAX_VALUE) {
      throw Description.error(record, "Limit", TAG, "the limit is from 1 to 127 instructions");
    }
    return new FlagModel.Predication(names.of(operand), always.getInt("Value"), (int) limit);
  }
}
