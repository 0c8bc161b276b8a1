package dev.jtblgen.model.internal.assembly;

import static java.util.stream.Collectors.toCollection;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.assembly.AssemblyModel.Entry;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AliasReader;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.StepChecker;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the encodings, the syntax, the aliases and the compressions of a target. */
public final class AssemblyReader {
  private final Description description;
  private final Definition target;
  private final RegisterModel registers;
  private final InstructionModel model;
  private final UnsupportedRecords leftOut = new UnsupportedRecords();
  private final Requirements requirements;
  private final ConventionsReader conventions;
  private final Styles styles;
  private final Variants variants;
  private final Aliases aliases;
  private final Optional<AssemblyChecks> checks;

  private AssemblyReader(
      Description description,
      Definition target,
      RegisterModel registers,
      InstructionModel model,
      List<AsmWriterModel> writers) {
    StepChecker steps = new StepChecker(description, model.instructions());
    this.description = description;
    this.target = target;
    this.registers = registers;
    this.model = model;
    this.requirements = new Requirements(description);
    this.conventions = new ConventionsReader(description, target, requirements);
    this.styles = new Styles(description, registers, conventions);
    this.variants = new Variants(description.library(), target, writers);
    this.checks =
        description.library().isStrict()
            ? Optional.of(new AssemblyChecks(description, registers, model, steps))
            : Optional.empty();
    this.aliases =
        new Aliases(
            description,
            new AliasReader(description, model, steps),
            styles,
            requirements,
            leftOut,
            checks,
            variants);
  }

  /**
   * The model, if any instruction has {@code Inst} bits. Assembly is as the first writer prints.
   */
  public static Optional<AssemblyModel> read(
      Description description,
      Definition target,
      RegisterModel registers,
      InstructionModel model,
      List<AsmWriterModel> writers) {
    // A strict library leaves nothing out, so a target with no bits has nothing to report.
    if (writers.get(0).instructions().size() != model.instructions().size()
        || (description.library().isStrict() && !isAnyEncoded(model))) {
      return Optional.empty();
    }
    return new AssemblyReader(description, target, registers, model, writers).read(writers.get(0));
  }

  private static boolean isAnyEncoded(InstructionModel model) {
    return model.instructions().stream().anyMatch(each -> Instruction.isEncoded(each.record()));
  }

  private Optional<AssemblyModel> read(AsmWriterModel writer) {
    Map<String, Encoding> encodings = readEncodings();
    if (encodings.isEmpty() && checks.isEmpty()) {
      leftOut.report(description);
      description.leaveOut(
          "the encoder, the decoder and the assembler", "no instruction has Inst bits and a Size");
      return Optional.empty();
    }
    AssemblyModel.StorageOrder order = DialectReader.order(description, target);
    checks.ifPresent(it -> it.conflicts(List.copyOf(encodings.values()), order));
    List<AssemblyModel.Alias> spellings = aliases.aliases(target, writer);
    List<Entry> aliasEntries = spellings.stream().map(AssemblyModel.Alias::entry).toList();
    List<Entry> compressions = aliases.compressions();
    Set<String> needed = new HashSet<>(encodings.keySet());
    Stream.concat(aliasEntries.stream(), compressions.stream())
        .forEach(each -> each.instruction().steps().forEach(step -> needed.add(step.opcode())));
    List<Entry> instructions = new ArrayList<>();
    for (int index = 0; index < model.instructions().size(); index++) {
      Instruction each = model.instructions().get(index);
      try {
        if (needed.contains(each.name()) || variants.isParsed(each)) {
          Optional<Encoding> encoding = Optional.ofNullable(encodings.get(each.name()));
          instructions.add(instruction(each, writer.instructions().get(index), encoding));
        }
      } catch (DiagnosticException fault) {
        description.report(fault.diagnostic());
      }
    }
    List<AssemblyModel.MnemonicAlias> mnemonics =
        aliases.mnemonicAliases(
            Stream.concat(instructions.stream(), aliasEntries.stream()).toList());
    if (checks.isEmpty()) {
      noteWhatIsNotRead(instructions);
    }
    ObjectsModel objects =
        ObjectsReader.read(
            description,
            registers,
            requirements,
            new RelocationReader(description, instructions, encodings));
    leftOut.report(description);
    SortedSet<String> namespaces =
        encodings.values().stream()
            .filter(Encoding::isDecoded)
            .map(it -> it.record().getString("DecoderNamespace"))
            .collect(toCollection(TreeSet::new));
    return Optional.of(
        new AssemblyModel(
            description.library(),
            order,
            conventions.conventions(namespaces),
            conventions.dialect(DialectReader.dialect(description, target, registers)),
            requirements.all(),
            model.relocations().stream().map(InstructionModel.Relocation::name).toList(),
            DialectReader.otherNames(registers),
            styles.all(),
            List.copyOf(instructions),
            List.copyOf(spellings),
            compressions,
            mnemonics,
            objects));
  }

  /** The encodings by the names of their instructions. */
  private Map<String, Encoding> readEncodings() {
    EncodingReader reader =
        new EncodingReader(
            leftOut, conventions, DialectReader.isReversed(target), description.library());
    Map<String, Encoding> encodings = new LinkedHashMap<>();
    for (Instruction each : model.instructions()) {
      try {
        checks.ifPresent(it -> it.beforeReading(each));
        Optional<Encoding> encoding = reader.read(each);
        if (encoding.isPresent()) {
          encodings.put(each.name(), encoding.get());
          checks.ifPresent(it -> it.encoding(encoding.get()));
        }
      } catch (DiagnosticException fault) {
        description.report(fault.diagnostic());
      }
    }
    return encodings;
  }

  private void noteWhatIsNotRead(List<Entry> instructions) {
    for (Definition each : description.records().derivedFrom("AdditionalEncoding")) {
      leftOut.add("AdditionalEncoding", each.name(), "only an instruction's own bits are read");
    }
    String why = "the assembler reads an instruction as it is printed";
    for (Definition each : description.records().derivedFrom("TokenAlias")) {
      leftOut.add("TokenAlias", "'" + each.getString("FromToken") + "'", why);
    }
    for (Entry each : instructions) {
      for (String field : List.of("TwoOperandAliasConstraint", "AsmMatchConverter")) {
        if (!each.instruction().record().getString(field).isEmpty()) {
          leftOut.add(field, each.instruction().name(), why);
        }
      }
    }
  }

  private Entry instruction(
      Instruction instruction, AsmWriterModel.Syntax syntax, Optional<Encoding> encoding) {
    Definition record = instruction.record();
    Styles.Uses uses = styles.new Uses(instruction);
    String text = variants.isParsed(instruction) ? uses.written(syntax) : "";
    SortedMap<Hook.Kind, HookCall> hooks = new TreeMap<>();
    SortedMap<String, Long> ones = new TreeMap<>();
    boolean isFinal = record.getBit("hasCompleteDecoder");
    if (encoding.isPresent()) {
      String decoder = record.getString("DecoderMethod");
      boolean isDecoded = encoding.get().isDecoded();
      uses.stored(encoding.get(), isDecoded && decoder.isEmpty());
      for (Map.Entry<String, Encoding.Field> each : encoding.get().fields().entrySet()) {
        OperandList.Group group = each.getValue().group();
        long preset = EncodingReader.presetOnes(record, each.getKey());
        if (preset != 0 && description.library().followsTblgen()) {
          ones.put(Encoding.nameOf(group, instruction.operands()), preset);
        }
        isFinal &= !decoder.isEmpty() || group.type().findBit("hasCompleteDecoder").orElse(true);
      }
      // A Java hook that the description names must be implemented whether or not it is called.
      if (isDecoded || description.library().codeIsJava()) {
        addHook(Hook.Kind.INSTRUCTION_DECODER, decoder, "decode" + instruction.name(), hooks);
      }
      addHook(
          Hook.Kind.ADJUSTER,
          conventions.postEncoderOf(record),
          "adjust" + instruction.name(),
          hooks);
    }
    return new Entry(
        instruction,
        text,
        encoding.map(Encoding::layout).orElse(""),
        requirements.of(record),
        uses.byOperand,
        hooks,
        new AssemblyModel.Presets(ones, uses.constants, isFinal, conventions.isUnfinished(record)));
  }

  private void addHook(
      Hook.Kind kind, String method, String otherwise, Map<Hook.Kind, HookCall> hooks) {
    if (!method.isEmpty()) {
      hooks.put(
          kind,
          description.callHook(
              kind, method, description.library().codeIsJava() ? method : otherwise));
    }
  }
}
