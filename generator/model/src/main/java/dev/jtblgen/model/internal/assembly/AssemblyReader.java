package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.internal.base.Suggestions;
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
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and checks the encodings, the syntax and the aliases of a target. */
public final class AssemblyReader {
  private final Description description;
  private final Styles styles;
  private final Requirements requirements;
  private final EncodingReader encodingReader;
  private final FieldChecks fieldChecks;
  private final AliasReader aliasReader;
  private final List<Encoding> encodings = new ArrayList<>();

  private AssemblyReader(
      Description description, Definition target, RegisterModel registers, InstructionModel model) {
    StepChecker checker = new StepChecker(description, model.instructions());
    this.description = description;
    this.styles = new Styles(description);
    this.requirements = new Requirements(description);
    this.encodingReader = new EncodingReader(description, DialectReader.isReversed(target));
    this.fieldChecks = new FieldChecks(description, registers, checker);
    this.aliasReader = new AliasReader(description, model, checker);
  }

  /** The model, if any instruction has {@code Inst} bits. Assembly is as {@code writer} prints. */
  public static Optional<AssemblyModel> read(
      Description description,
      Definition target,
      RegisterModel registers,
      InstructionModel model,
      AsmWriterModel writer) {
    if (model.instructions().stream().noneMatch(each -> Instruction.isEncoded(each.record()))
        || writer.instructions().size() != model.instructions().size()) {
      return Optional.empty();
    }
    AssemblyReader reader = new AssemblyReader(description, target, registers, model);
    Map<Definition, Integer> places = new LinkedHashMap<>();
    model.instructions().forEach(each -> places.put(each.record(), places.size()));
    List<Entry> instructions =
        description.readEach(
            List.copyOf(places.keySet()),
            record -> {
              int place = requireNonNull(places.get(record));
              return reader.instruction(
                  model.instructions().get(place), writer.instructions().get(place));
            });
    AssemblyModel.StorageOrder order = DialectReader.order(target);
    Conflicts.report(description, reader.fieldChecks, reader.encodings, order);
    List<Entry> aliases =
        description.readEach(
            description.records().derivedFrom("InstAlias"),
            record -> reader.alias(record, writer.variant()));
    List<AssemblyModel.MnemonicAlias> mnemonics =
        description.readEach(
            description.records().derivedFrom("MnemonicAlias"),
            record -> reader.mnemonicAlias(record, instructions, aliases));
    return Optional.of(
        new AssemblyModel(
            order,
            Optional.empty(),
            DialectReader.dialect(description, target, registers),
            reader.requirements.all(),
            model.relocations().stream().map(InstructionModel.Relocation::name).toList(),
            DialectReader.otherNames(registers),
            reader.styles.all(),
            instructions,
            aliases.stream()
                .sorted(
                    Comparator.comparing(Entry::syntax)
                        .thenComparing(
                            it ->
                                it.instruction()
                                    .record()
                                    .getDag("ResultInst")
                                    .toString()
                                    .replaceAll("anonymous_\\d+", ""))
                        .thenComparing(it -> it.predicates().toString()))
                .map(
                    it ->
                        new AssemblyModel.Alias(
                            it, it.instruction().record().getInt("EmitPriority"), true))
                .toList(),
            List.of(),
            mnemonics.stream()
                .sorted(Comparator.comparing(it -> it.from() + " " + it.to() + it.predicates()))
                .toList()));
  }

  private Entry instruction(Instruction instruction, AsmWriterModel.Syntax syntax) {
    Definition record = instruction.record();
    SortedMap<String, String> used = new TreeMap<>();
    SortedMap<Hook.Kind, HookCall> hooks = new TreeMap<>();
    String bits = "";
    if (Instruction.isEncoded(record)) {
      Encoding encoding = encodingReader.read(instruction);
      fieldChecks.check(encoding);
      encodings.add(encoding);
      bits = encoding.layout();
      for (Encoding.Field field : encoding.fields().values()) {
        styles.use(
            field.group(),
            instruction.operands(),
            methods(field.group(), Hook.Kind.ENCODER, Hook.Kind.DECODER),
            used);
      }
      addHook(instruction, "DecoderMethod", Hook.Kind.INSTRUCTION_DECODER, hooks);
      addHook(instruction, "PostEncoderMethod", Hook.Kind.ADJUSTER, hooks);
    }
    return new Entry(
        instruction,
        format(instruction, syntax, used),
        bits,
        requirements.of(record),
        used,
        hooks,
        AssemblyModel.Presets.NONE);
  }

  private void addHook(
      Instruction instruction, String field, Hook.Kind kind, Map<Hook.Kind, HookCall> hooks) {
    String method = instruction.record().getString(field);
    if (method.isEmpty()) {
      return;
    }
    if (instruction.size() > Long.BYTES) {
      throw Description.error(
          instruction.record(),
          field,
          "operand-encoding",
          "a " + field + " is given a long, so the instruction has at most 64 bits");
    }
    hooks.put(kind, description.callHook(kind, method, method));
  }

  private Map<Hook.Kind, HookCall> methods(OperandList.Group group, Hook.Kind... kinds) {
    Map<Hook.Kind, HookCall> methods = new EnumMap<>(Hook.Kind.class);
    for (Hook.Kind kind : kinds) {
      String method = Styles.method(group.type(), kind);
      if (!method.isEmpty()) {
        methods.put(kind, description.callHook(kind, method, method));
      }
    }
    return methods;
  }

  private Entry alias(Definition record, long variant) {
    Instruction alias = aliasReader.read(record);
    AsmWriterModel.Syntax syntax = aliasReader.syntax(alias, variant);
    for (OperandList.Group group : alias.operands().groups()) {
      if (!group.isPart()
          && !alias.assembly().matches("(?s).*\\$\\{?" + Pattern.quote(group.name()) + "\\b.*")) {
        throw Description.error(
            record,
            "AsmString",
            "alias",
            "the result has $" + group.name() + ", but the text does not");
      }
    }
    SortedMap<String, String> used = new TreeMap<>();
    return new Entry(
        alias,
        format(alias, syntax, used),
        "",
        requirements.of(record),
        used,
        new TreeMap<>(),
        AssemblyModel.Presets.NONE);
  }

  private AssemblyModel.MnemonicAlias mnemonicAlias(
      Definition record, List<Entry> instructions, List<Entry> aliases) {
    String to = record.getString("ToMnemonic");
    List<String> known =
        Stream.concat(instructions.stream(), aliases.stream())
            .map(it -> it.syntax().strip().split("[^\\w.]", 2)[0])
            .distinct()
            .toList();
    if (known.stream().noneMatch(to::equalsIgnoreCase) && !description.hasErrors()) {
      throw Description.error(
          record,
          "ToMnemonic",
          "alias",
          "no instruction has the mnemonic '" + to + "'" + Suggestions.didYouMean(to, known));
    }
    return new AssemblyModel.MnemonicAlias(
        record.getString("FromMnemonic"), to, requirements.of(record));
  }

  /** The syntax as the runtime reads it. Adds the styles that it needs. */
  private String format(Instruction owner, AsmWriterModel.Syntax syntax, Map<String, String> used) {
    return Formats.of(
        owner,
        syntax,
        true,
        (group, printer) -> {
          Map<Hook.Kind, HookCall> methods = methods(group, Hook.Kind.PARSER);
          printer.ifPresent(hook -> methods.put(Hook.Kind.PRINTER, hook));
          styles.use(group, owner.operands(), methods, used);
        });
  }
}
