package dev.jtblgen.model.internal.assembly;

import static java.util.stream.Collectors.toCollection;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AliasReader;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.Step;
import dev.jtblgen.model.internal.instruction.StepChecker;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads the encodings, syntax, aliases and compressions of one of LLVM's own targets. Those are
 * taken to be right, so what cannot be read is left out and reported, not refused.
 */
public final class LlvmAssemblyReader {
  private final Description description;
  private final LeftOut leftOut = new LeftOut();
  private final LlvmStyles styles;
  private final Requirements requirements;
  private final ConventionsReader conventions;
  private final AliasReader aliasReader;
  private final long variant;

  /** The values of {@code AsmVariantName} that belong to the syntax which is read. */
  private final Set<String> variantNames = new HashSet<>(Set.of(""));

  private LlvmAssemblyReader(
      Description description,
      Definition target,
      RegisterModel registers,
      InstructionModel model,
      List<AsmWriterModel> writers) {
    this.description = description;
    this.requirements = new Requirements(description);
    this.conventions = new ConventionsReader(description, target, requirements);
    this.styles = new LlvmStyles(description, registers, conventions);
    this.aliasReader =
        new AliasReader(description, model, new StepChecker(description, model.instructions()));
    this.variant = writers.get(0).variant();
    for (Definition parser : target.getDefs("AssemblyParserVariants")) {
      if (writers.stream().skip(1).noneMatch(it -> it.variant() == parser.getInt("Variant"))) {
        variantNames.add(parser.getString("Name"));
      }
    }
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
    if (writers.get(0).instructions().size() != model.instructions().size()) {
      return Optional.empty();
    }
    return new LlvmAssemblyReader(description, target, registers, model, writers)
        .read(target, registers, model.instructions(), writers.get(0));
  }

  private Optional<AssemblyModel> read(
      Definition target, RegisterModel registers, List<Instruction> all, AsmWriterModel writer) {
    LlvmEncodings reader =
        new LlvmEncodings(leftOut, conventions, DialectReader.isReversed(target));
    Map<String, Encoding> encodings = new HashMap<>();
    all.forEach(each -> reader.read(each).ifPresent(it -> encodings.put(each.name(), it)));
    if (encodings.isEmpty()) {
      leftOut.report(description);
      description.leaveOut(
          "the encoder, the decoder and the assembler", "no instruction has Inst bits and a Size");
      return Optional.empty();
    }
    // Of aliases with one priority, and of compressions, the first in the source wins.
    List<AssemblyModel.Alias> aliases = aliases(new PrintedAliases(target, writer));
    List<AssemblyModel.Entry> compressions =
        readAll("CompressPat", "CompressPat", this::compression);
    Set<String> needed = new HashSet<>(encodings.keySet());
    Stream.concat(aliases.stream().map(AssemblyModel.Alias::entry), compressions.stream())
        .forEach(each -> each.instruction().steps().forEach(step -> needed.add(step.opcode())));
    List<AssemblyModel.Entry> instructions = new ArrayList<>();
    for (int index = 0; index < all.size(); index++) {
      Instruction each = all.get(index);
      if (needed.contains(each.name()) || isParsed(each)) {
        instructions.add(
            instruction(
                each,
                writer.instructions().get(index),
                Optional.ofNullable(encodings.get(each.name()))));
      }
    }
    List<AssemblyModel.MnemonicAlias> mnemonics =
        readAll("MnemonicAlias", "alias", this::mnemonicAlias);
    mnemonics.sort(Comparator.comparing(AssemblyModel.MnemonicAlias::from));
    noteWhatIsNotRead(instructions);
    leftOut.report(description);
    SortedSet<String> namespaces =
        instructions.stream()
            .map(AssemblyModel.Entry::instruction)
            .filter(
                it ->
                    Optional.ofNullable(encodings.get(it.name()))
                        .filter(Encoding::isDecoded)
                        .isPresent())
            .map(it -> it.record().getString("DecoderNamespace"))
            .collect(toCollection(TreeSet::new));
    return Optional.of(
        new AssemblyModel(
            new AssemblyModel.StorageOrder(false, 0, false),
            Optional.of(conventions.conventions(namespaces)),
            conventions.dialect(DialectReader.dialect(description, target, registers)),
            requirements.all(),
            List.of(),
            DialectReader.otherNames(registers),
            styles.all(),
            List.copyOf(instructions),
            List.copyOf(aliases),
            List.copyOf(compressions),
            List.copyOf(mnemonics)));
  }

  private void noteWhatIsNotRead(List<AssemblyModel.Entry> instructions) {
    for (Definition each : description.records().derivedFrom("AdditionalEncoding")) {
      leftOut.add("AdditionalEncoding", each.name(), "only an instruction's own bits are read");
    }
    String why = "the assembler reads an instruction as it is printed";
    for (Definition each : description.records().derivedFrom("TokenAlias")) {
      leftOut.add("TokenAlias", "'" + each.getString("FromToken") + "'", why);
    }
    for (AssemblyModel.Entry each : instructions) {
      for (String field : List.of("TwoOperandAliasConstraint", "AsmMatchConverter")) {
        if (!each.instruction().record().getString(field).isEmpty()) {
          leftOut.add(field, each.instruction().name(), why);
        }
      }
    }
  }

  private <T> List<T> readAll(String className, String what, Function<Definition, T> reader) {
    List<T> results = new ArrayList<>();
    List<Definition> records = new ArrayList<>(description.records().derivedFrom(className));
    records.sort(Definition.DEFINITION_ORDER);
    for (Definition record : records) {
      try {
        if (isOfVariant(record) || mayBePrinted(record)) {
          results.add(reader.apply(record));
        }
      } catch (DiagnosticException fault) {
        String name =
            record
                .findString("AsmString")
                .map(it -> "'" + it.strip().split("\\s", 2)[0] + "'")
                .orElse(record.name());
        leftOut.add(what, name, "the operands do not match those of the instruction");
      }
    }
    return results;
  }

  /** A writer prints the aliases of any variant. */
  private static boolean mayBePrinted(Definition record) {
    return record.isSubclassOf("InstAlias") && record.getInt("EmitPriority") > 0;
  }

  private boolean isOfVariant(Definition record) {
    return variantNames.contains(record.findString("AsmVariantName").orElse(""));
  }

  private boolean isParsed(Instruction instruction) {
    Definition record = instruction.record();
    return !record.getBit("isCodeGenOnly")
        && !instruction.assembly().isBlank()
        && !record.getString("Namespace").equals("TargetOpcode")
        && isOfVariant(record);
  }

  private AssemblyModel.Entry instruction(
      Instruction instruction, AsmWriterModel.Syntax syntax, Optional<Encoding> encoding) {
    Definition record = instruction.record();
    OperandList operands = instruction.operands();
    LlvmStyles.Uses uses = styles.new Uses(operands);
    SortedMap<Hook.Kind, HookCall> hooks = new TreeMap<>();
    SortedMap<String, Long> presets = new TreeMap<>();
    BitSet written = new BitSet();
    BitSet stored = new BitSet();
    String text = isParsed(instruction) ? format(instruction, syntax, uses, written) : "";
    String decoder = record.getString("DecoderMethod");
    boolean isFinal = record.getBit("hasCompleteDecoder");
    if (encoding.isPresent()) {
      boolean isDecoded = encoding.get().isDecoded();
      for (Map.Entry<String, Encoding.Field> each : encoding.get().fields().entrySet()) {
        OperandList.Group group = each.getValue().group();
        uses.stored(each.getValue(), isDecoded && decoder.isEmpty());
        stored.set(group.first(), group.first() + group.count());
        presets.put(
            Encoding.nameOf(group, operands), LlvmEncodings.presetOnes(record, each.getKey()));
        isFinal &= !decoder.isEmpty() || group.type().findBit("hasCompleteDecoder").orElse(true);
      }
      if (isDecoded && !decoder.isEmpty()) {
        addHook(Hook.Kind.INSTRUCTION_DECODER, decoder, "decode" + instruction.name(), hooks);
      }
      String adjuster = conventions.postEncoderOf(record);
      if (!adjuster.isEmpty()) {
        addHook(Hook.Kind.ADJUSTER, adjuster, "adjust" + instruction.name(), hooks);
      }
    }
    presets.values().removeIf(ones -> ones == 0);
    SortedMap<String, Step.Source> constants = new TreeMap<>();
    if (encoding.isPresent()) {
      imply(instruction, stored, uses, constants);
    }
    if (!text.isEmpty()) {
      imply(instruction, written, uses, constants);
    }
    return new AssemblyModel.Entry(
        instruction,
        text,
        encoding.map(Encoding::layout).orElse(""),
        requirements.of(record),
        uses.byOperand,
        hooks,
        new AssemblyModel.Presets(presets, constants, isFinal, conventions.isUnfinished(record)));
  }

  private void addHook(
      Hook.Kind kind, String method, String otherwise, Map<Hook.Kind, HookCall> hooks) {
    hooks.put(kind, description.callHook(kind, method, otherwise));
  }

  private String format(
      Instruction owner, AsmWriterModel.Syntax syntax, LlvmStyles.Uses uses, BitSet written) {
    return Formats.of(
        owner,
        syntax,
        false,
        (group, printer) -> {
          uses.written(group, printer);
          written.set(group.first(), group.first() + group.count());
        });
  }

  /** Finds a source for each operand that is not {@code given}, nor tied to one that is. */
  private void imply(
      Instruction owner, BitSet given, LlvmStyles.Uses uses, Map<String, Step.Source> constants) {
    OperandList operands = owner.operands();
    BitSet known = (BitSet) given.clone();
    for (int index = 0; index < operands.flat().size(); index++) {
      Operand operand = operands.flat().get(index);
      if (operand.tiedTo().isPresent()) {
        int output = operands.find(operand.tiedTo().get()).orElseThrow().first();
        known.set(output, known.get(output) || known.get(index));
        known.set(index);
      }
    }
    for (OperandList.Group group : operands.groups()) {
      int end = group.first() + group.count();
      if (!known.get(group.first(), end).isEmpty()) {
        continue;
      }
      known.set(group.first(), end);
      Operand operand = operands.flat().get(group.first());
      Optional<Step.Source> constant =
          group.count() == 1 ? styles.constantOf(operand, owner.record()) : Optional.empty();
      if (constant.isPresent()) {
        constants.put(operand.name(), constant.get());
      } else if (group.count() > 1 || styles.membersOf(operand).size() != 1) {
        uses.implied(group);
      }
    }
  }

  private List<AssemblyModel.Alias> aliases(PrintedAliases rules) {
    List<PrintedAliases.Alias> all = readAll("InstAlias", "alias", this::readAlias);
    all.sort(Comparator.comparing(it -> it.rule().steps().get(0).opcode()));
    Set<Definition> printed = rules.among(all);
    List<AssemblyModel.Alias> aliases = new ArrayList<>();
    for (PrintedAliases.Alias each : all) {
      Definition record = each.rule().record();
      long priority = printed.contains(record) ? record.getInt("EmitPriority") : 0;
      List<String> toRead = requirements.of(record);
      List<String> toPrint = rules.testsFeatures() ? toRead : List.of();
      boolean isOneEntry = isOfVariant(record) && toPrint.equals(toRead);
      if (isOfVariant(record)) {
        aliases.add(new AssemblyModel.Alias(alias(each, toRead), isOneEntry ? priority : 0, true));
      }
      if (priority > 0 && !isOneEntry) {
        aliases.add(new AssemblyModel.Alias(alias(each, toPrint), priority, false));
      }
    }
    return aliases;
  }

  private PrintedAliases.Alias readAlias(Definition record) {
    Instruction rule = aliasReader.read(record);
    return new PrintedAliases.Alias(rule, aliasReader.syntax(rule, variant));
  }

  private AssemblyModel.Entry alias(PrintedAliases.Alias parsed, List<String> predicates) {
    Instruction alias = parsed.rule();
    LlvmStyles.Uses uses = styles.new Uses(alias.operands());
    BitSet written = new BitSet();
    String text = format(alias, parsed.syntax(), uses, written);
    imply(alias, written, uses, new HashMap<>());
    // LLVM prints a tab after the mnemonic of an alias, whatever blank the description has.
    return entry(alias, text.replaceFirst("^([^\\s$]*)[ \t]", "$1\t"), predicates, uses);
  }

  private AssemblyModel.Entry compression(Definition record) {
    Instruction rule = aliasReader.readCompression(record);
    LlvmStyles.Uses uses = styles.new Uses(rule.operands());
    rule.operands().groups().forEach(uses::tested);
    return entry(rule, "", requirements.of(record), uses);
  }

  private AssemblyModel.Entry entry(
      Instruction owner, String text, List<String> predicates, LlvmStyles.Uses uses) {
    return new AssemblyModel.Entry(
        owner, text, "", predicates, uses.byOperand, new TreeMap<>(), AssemblyModel.Presets.NONE);
  }

  private AssemblyModel.MnemonicAlias mnemonicAlias(Definition record) {
    return new AssemblyModel.MnemonicAlias(
        record.getString("FromMnemonic"), record.getString("ToMnemonic"), requirements.of(record));
  }
}
