package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Suggestions;
import dev.jtblgen.model.internal.assembly.AssemblyModel.Entry;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.AliasReader;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.StepChecker;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Arrays;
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
    this.encodingReader =
        new EncodingReader(
            description,
            target
                .findDef("InstructionSet")
                .filter(it -> it.getBit("isLittleEndianEncoding"))
                .isPresent());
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
            DialectReader.dialect(description, target, registers),
            reader.requirements.all(),
            model.relocations().stream().map(InstructionModel.Relocation::name).toList(),
            otherNames(description),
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
                .toList(),
            mnemonics.stream()
                .sorted(Comparator.comparing(it -> it.from() + " " + it.to() + it.predicates()))
                .toList()));
  }

  private static Map<String, List<String>> otherNames(Description description) {
    Map<String, List<String>> names = new TreeMap<>(Identifiers.NATURAL_ORDER);
    for (Definition register : description.records().derivedFrom("Register")) {
      if (!register.getStrings("AltNames").isEmpty()) {
        names.put(description.names().of(register), register.getStrings("AltNames"));
      }
    }
    return names;
  }

  private Entry instruction(Instruction instruction, AsmWriterModel.Syntax syntax) {
    Definition record = instruction.record();
    SortedMap<String, String> used = new TreeMap<>();
    SortedMap<Hook.Kind, String> hooks = new TreeMap<>();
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
      addHook(instruction, "DecoderMethod", Hook.Kind.DECODER, hooks);
      addHook(instruction, "PostEncoderMethod", Hook.Kind.ADJUSTER, hooks);
    }
    return new Entry(
        instruction, format(instruction, syntax, used), bits, requirements.of(record), used, hooks);
  }

  private void addHook(
      Instruction instruction, String field, Hook.Kind kind, Map<Hook.Kind, String> hooks) {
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
    hooks.put(kind, description.requireHook(kind, method, 0));
  }

  private static Map<Hook.Kind, String> methods(OperandList.Group group, Hook.Kind... kinds) {
    Map<Hook.Kind, String> methods = new EnumMap<>(Hook.Kind.class);
    Arrays.stream(kinds).forEach(kind -> methods.put(kind, Styles.method(group.type(), kind)));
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
        alias, format(alias, syntax, used), "", requirements.of(record), used, new TreeMap<>());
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

  /** The syntax with its variant chosen and its escapes undone. Adds the styles that it needs. */
  private String format(Instruction owner, AsmWriterModel.Syntax syntax, Map<String, String> used) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : syntax.pieces()) {
      if (piece instanceof Piece.Text literal) {
        text.append(literal.text().replace("$", "$$"));
      } else if (piece instanceof Piece.Operand reference && reference.operand() >= 0) {
        OperandList.Group group = owner.operands().find(reference.name()).orElseThrow();
        Map<Hook.Kind, String> methods = methods(group, Hook.Kind.PARSER);
        String modifier = "";
        if (piece instanceof Piece.Hooked hooked && owner.record().isSubclassOf("InstAlias")) {
          methods.put(Hook.Kind.PRINTER, hooked.hook());
          modifier = hooked.modifier().isEmpty() ? "" : ":" + hooked.modifier();
        }
        styles.use(group, owner.operands(), methods, used);
        text.append("${")
            .append(Encoding.nameOf(group, owner.operands()))
            .append(modifier)
            .append('}');
      }
    }
    // The braces are dropped where they are not needed, and the lines of several instructions too.
    return text.indexOf("\n") >= 0
        ? ""
        : text.toString().replaceAll("(\\$\\$)|(\\$)\\{(\\w+)\\}(?!\\w)", "$1$2$3");
  }
}
