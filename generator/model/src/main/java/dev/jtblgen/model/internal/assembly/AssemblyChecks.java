package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.assembly.AssemblyModel.Entry;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.WordLocator;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.instruction.StepChecker;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The checks on encodings, aliases and compressions that llvm-tblgen does not make. */
final class AssemblyChecks {
  private static final String COMPRESSION = "compression";

  private final Description description;
  private final InstChecks instChecks;
  private final FieldChecks fieldChecks;
  private final Map<String, Instruction> instructions = new LinkedHashMap<>();

  AssemblyChecks(
      Description description, RegisterModel registers, InstructionModel model, StepChecker steps) {
    this.description = description;
    this.instChecks = new InstChecks(description);
    this.fieldChecks = new FieldChecks(description, registers, steps);
    model.instructions().forEach(each -> instructions.put(each.name(), each));
  }

  /** Throws unless the {@code Inst} of an instruction that has one can be read. */
  void beforeReading(Instruction instruction) {
    if (Instruction.isEncoded(instruction.record())) {
      instChecks.check(instruction);
    }
  }

  void encoding(Encoding encoding) {
    fieldChecks.check(encoding);
    for (String field : List.of("DecoderMethod", "PostEncoderMethod")) {
      if (!encoding.record().getString(field).isEmpty()
          && encoding.instruction().size() > Long.BYTES) {
        throw Description.error(
            encoding.record(),
            field,
            "operand-encoding",
            "a " + field + " is given a long, so the instruction has at most 64 bits");
      }
    }
  }

  void conflicts(List<Encoding> all, AssemblyModel.StorageOrder order) {
    DecodingConflicts.report(description, fieldChecks, all, order);
  }

  void alias(Instruction alias) {
    for (OperandList.Group group : alias.operands().groups()) {
      if (!group.isPart()
          && !alias.assembly().matches("(?s).*\\$\\{?" + Pattern.quote(group.name()) + "\\b.*")) {
        throw Description.error(
            alias.record(),
            "AsmString",
            "alias",
            "the result has $" + group.name() + ", but the text does not");
      }
    }
  }

  /**
   * Checks that the mnemonic alias leads to one of {@code entries}, the instructions and aliases.
   */
  void mnemonicAlias(Definition record, List<Entry> entries) {
    String to = record.getString("ToMnemonic");
    List<String> known =
        entries.stream().map(it -> it.syntax().strip().split("[^\\w.]", 2)[0]).distinct().toList();
    if (known.stream().noneMatch(to::equalsIgnoreCase) && !description.hasErrors()) {
      throw WordLocator.suggest(
          Description.error(
              record, "ToMnemonic", "alias", "no instruction has the mnemonic '" + to + "'"),
          record,
          to,
          known);
    }
  }

  /** Checks a {@code CompressPat}, whose steps are the long and the short instruction. */
  void compression(Instruction rule) {
    Definition record = rule.record();
    Instruction whole = encoded(rule, 0, "Input");
    Instruction small = encoded(rule, 1, "Output");
    if (small.size() > whole.size()) {
      throw Description.error(
          record,
          "Output",
          COMPRESSION,
          "'%s' is longer than '%s'; the short instruction comes second"
              .formatted(small.name(), whole.name()));
    }
    for (String side : List.of("Output", "Input")) {
      for (Value.Argument argument : record.getDag(side).arguments()) {
        Optional<Definition> type =
            argument.name().flatMap(rule.operands()::find).map(OperandList.Group::type);
        if (type.isPresent()
            && argument.value() instanceof Value.Def given
            && !given.definition().equals(type.get())) {
          throw Description.error(
              record,
              side,
              COMPRESSION,
              "$%s is both '%s' and '%s'; give it one type"
                  .formatted(argument.name().orElseThrow(), given, type.get().name()));
        }
      }
    }
    List<PseudoStep.Source> sources = rule.steps().get(1).sources();
    for (int place = 0; place < sources.size(); place++) {
      if (sources.get(place) instanceof PseudoStep.Copied copied) {
        Operand own = rule.operands().flat().get(copied.operand());
        Operand field = small.operands().flat().get(place);
        if (takesAnyNumber(own) && takesAnyNumber(field)) {
          throw Description.error(
              record,
              "Output",
              COMPRESSION,
              "nothing says which values of $%s fit '%s'; give '%s' a range or an MCOperandPredicate"
                  .formatted(own.name(), small.name(), own.type().name()));
        }
        Operand origin = whole.operands().flat().get(rule.steps().get(0).sources().indexOf(copied));
        if (originAlignment(origin) != originAlignment(field)) {
          throw Description.error(
              record,
              "Output",
              COMPRESSION,
              "$%s must have one alignment in '%s' and '%s'; give both instructions one mnemonic instead"
                  .formatted(own.name(), whole.name(), small.name()));
        }
        if (isDistance(origin) != isDistance(field)) {
          throw Description.error(
              record,
              "Output",
              COMPRESSION,
              "$%s must be a BranchTarget in both '%s' and '%s', or in neither"
                  .formatted(own.name(), whole.name(), small.name()));
        }
      }
    }
  }

  private Instruction encoded(Instruction rule, int step, String field) {
    Instruction instruction = requireNonNull(instructions.get(rule.steps().get(step).opcode()));
    if (!Instruction.isEncoded(instruction.record())) {
      throw Description.error(
          rule.record(), field, COMPRESSION, "'" + instruction.name() + "' has no Inst bits");
    }
    return instruction;
  }

  private static boolean takesAnyNumber(Operand operand) {
    return operand.kind() instanceof Operand.Kind.Immediate number
        && number.range().isEmpty()
        && number.enumeration().isEmpty()
        && operand.type().findString("MCOperandPredicate").orElse("").isBlank();
  }

  private static int originAlignment(Operand operand) {
    return operand
        .range()
        .flatMap(Operand.Range::encoded)
        .map(it -> it.originAlignment())
        .orElse(1);
  }

  private static boolean isDistance(Operand operand) {
    return operand.range().filter(it -> it.origin().isPresent()).isPresent();
  }

  /**
   * Steps are compressed one by one, so a branch that skips some of them by a fixed number of bytes
   * would miss its target.
   */
  void fixedDistances() {
    for (Instruction owner : instructions.values()) {
      if (owner.steps().size() > 1
          && owner.assembly().isEmpty()
          && owner.steps().stream().anyMatch(this::hasFixedDistance)) {
        description.report(
            owner
                .record()
                .error(
                    COMPRESSION,
                    "a step of '%s' branches by a number of bytes, which a CompressPat may change; give it an AsmString, so that the assembler keeps its steps long"
                        .formatted(owner.name())));
      }
    }
  }

  private boolean hasFixedDistance(PseudoStep step) {
    List<Operand> places = requireNonNull(instructions.get(step.opcode())).operands().flat();
    return IntStream.range(0, places.size())
        .anyMatch(
            at ->
                step.sources().get(at) instanceof PseudoStep.FixedNumber
                    && isDistance(places.get(at)));
  }
}
