package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.assembly.TargetConventions;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.cpp.Conditions;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.machine.MachineModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the table of bits and syntax, with a statement for each instruction and each alias. */
public final class AssemblyEmitter {
  private static final Map<Hook.Kind, String> HOOK_SETTERS =
      Map.of(
          Hook.Kind.ENCODER,
          "encodedBy",
          Hook.Kind.DECODER,
          "decodedBy",
          Hook.Kind.INSTRUCTION_DECODER,
          "decodedBy",
          Hook.Kind.DEFAULT,
          "optional",
          Hook.Kind.IMPLIED,
          "impliedBy",
          Hook.Kind.PARSER,
          "parsedBy",
          Hook.Kind.PRINTER,
          "printedBy",
          Hook.Kind.ADJUSTER,
          "adjustedBy");

  private static final int MOST_WORDS = 4;

  private final TargetTypes types;
  private final List<Sharder.Entry> entries = new ArrayList<>();
  private final Set<String> entryNames = new HashSet<>();

  private final UserCode userCode;

  private AssemblyEmitter(TargetTypes types, UserCode userCode) {
    this.types = types;
    this.userCode = userCode;
  }

  public static TypeSpec emit(
      AssemblyModel model,
      boolean hasAssemblyHooks,
      Optional<MachineModel> machine,
      TargetTypes types,
      UserCode code) {
    AssemblyEmitter emitter = new AssemblyEmitter(types, code);
    emitter.addLanguage(model);
    machine.ifPresent(it -> emitter.add("callFrames", DebugEmitter.callFramesOf(types), 8));
    for (AssemblyModel.Requirement each : model.predicates()) {
      emitter.add(
          each.name(),
          CodeBlock.of(
              "table.predicate($S, $L,$W$L)",
              each.name(),
              code.copy(each.condition(), Map.of()),
              JavaText.string(each.need())),
          20 + each.condition().length());
    }
    ObjectsEmitter.calls(model.objects(), types)
        .forEach((name, call) -> emitter.add(name, call, 48));
    model.styles().forEach(emitter::addStyle);
    model.instructions().forEach(emitter::addInstruction);
    model.aliases().forEach(emitter::addAlias);
    model.compressions().forEach(emitter::addCompression);
    for (AssemblyModel.MnemonicAlias each : model.mnemonicAliases()) {
      List<String> words =
          Stream.concat(Stream.of(each.from(), each.to()), each.predicates().stream()).toList();
      emitter.add(
          each.from(), CodeBlock.of("table.mnemonicAlias($L)", strings(words)), 8 * words.size());
    }
    return emitter.build(model.conventions(), hasAssemblyHooks);
  }

  private TypeSpec build(Optional<TargetConventions> conventions, boolean hasAssemblyHooks) {
    ClassName builder = RuntimeTypes.ASSEMBLY_TABLE.nestedClass("Builder");
    ParameterSpec subtarget = ParameterSpec.builder(types.subtarget(), "subtarget").build();
    ParameterSpec hooks = ParameterSpec.builder(types.hooks(), "hooks").build();
    Sharder sharder =
        Sharder.sequence(
            types,
            "define",
            List.of(ParameterSpec.builder(builder, "table").build(), subtarget, hooks));
    TypeSpec.Builder type =
        Members.finalClass(
                types.assembly(),
                "The bits and the syntax of the instructions of " + types.target() + ".")
            .addMethod(Members.privateConstructor());
    List<MethodSpec> helpers = new ArrayList<>();
    MethodSpec.Builder table =
        tableMethod("The table for one subtarget.\n", subtarget, hooks)
            .addStatement(
                "$1T table = new $1T($2T.TABLE.in(subtarget),$W$3T.TABLE,$Wnew $4T(hooks))",
                builder,
                types.registerInfo(),
                types.instructionInfo(),
                types.asmWriter())
            .addCode(sharder.spread(entries, type, helpers));
    if (conventions.isPresent()) {
      type.addMethod(
          tableMethod("The table for one subtarget, in the usual byte order.\n", subtarget, hooks)
              .addStatement("return table(subtarget, hooks, $S)", "")
              .build());
      table
          .addJavadoc("The first part of a triple may choose the byte order.\n")
          .addParameter(String.class, "architecture")
          .addCode(ConventionsEmitter.settings(conventions.get(), userCode));
    }
    table.addStatement("return table.build($L)", hasAssemblyHooks ? "hooks" : "");
    return type.addMethod(table.build()).addMethods(helpers).build();
  }

  private static MethodSpec.Builder tableMethod(String comment, ParameterSpec... parameters) {
    return MethodSpec.methodBuilder("table")
        .addJavadoc(comment)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(RuntimeTypes.ASSEMBLY_TABLE)
        .addParameters(List.of(parameters));
  }

  private void addLanguage(AssemblyModel model) {
    if (!model.library().hasExtensions()) {
      add("looseOperands", CodeBlock.of("table.looseOperands()"), 4);
    }
    if (model.library().followsTblgen()) {
      add("breakTies", CodeBlock.of("table.breakTiesAsTblgen()"), 4);
    }
    AssemblyModel.StorageOrder order = model.order();
    if (order.isBigEndian() || order.isHighUnitFirst()) {
      add("byteOrder", ConventionsEmitter.byteOrder(order), 10);
    }
    if (order.hasBigEndianData() != order.isBigEndian()) {
      String name = order.hasBigEndianData() ? "bigEndianData" : "littleEndianData";
      add(name, CodeBlock.of("table.$L()", name), 4);
    }
    AssemblyModel.Dialect dialect = model.dialect();
    add(
        "dialect",
        CodeBlock.of(
            "table.dialect($L, $L)",
            strings(List.of(dialect.comment(), dialect.privatePrefix())),
            dialect.wordBytes()),
        12);
    dialect
        .directives()
        .forEach(
            (own, gnu) ->
                add(own, CodeBlock.of("table.directive($L)", strings(List.of(own, gnu))), 12));
    dialect
        .templates()
        .forEach(
            (own, gnu) ->
                add(own, CodeBlock.of("table.statement($L)", strings(List.of(own, gnu))), 12));
    if (dialect.functionAddressBits() != 0 || dialect.dotFollowsInstruction()) {
      add(
          "addresses",
          CodeBlock.of(
              "table.addresses($L, $L)",
              JavaText.number(dialect.functionAddressBits()),
              dialect.dotFollowsInstruction()),
          8);
    }
    if (!String.join("", dialect.numberMarks()).isEmpty()) {
      add("numbers", CodeBlock.of("table.numbers($L)", strings(dialect.numberMarks())), 12);
    }
    model
        .relocations()
        .forEach(
            name ->
                add(name, CodeBlock.of("table.relocation($T.$L)", types.relocations(), name), 8));
    model
        .otherNames()
        .forEach(
            (register, names) ->
                add(
                    register,
                    CodeBlock.of(
                        "table.registerNames($T.$L, $L)",
                        types.register(),
                        register,
                        strings(names)),
                    12 + 7 * names.size()));
  }

  private void addStyle(AssemblyModel.Style style) {
    CodeBlock start = CodeBlock.of("table.style($S, $L)", style.name(), style.parts());
    if (style.cases().isEmpty()
        || !style.hooks().isEmpty()
        || !style.tests().equals(AssemblyModel.Tests.NONE)) {
      CodeBlock.Builder code = withHooks(start.toBuilder(), style.hooks());
      addTest(code, "validIf", style.tests().validity());
      addTest(code, "assembledIf", style.tests().condition());
      code.add(style.tests().isUnsigned() ? "\n.unsigned()" : "");
      add(style.name(), code.build(), 40 + 16 * style.hooks().size());
    }
    style
        .otherSpellings()
        .forEach(
            (spelling, value) ->
                add(
                    style.name() + "_" + spelling,
                    CodeBlock.of(
                        "$L.alsoRead($L, $L)",
                        start,
                        JavaText.number(value),
                        JavaText.string(spelling)),
                    20));
    style
        .registerFields()
        .forEach(
            (register, field) ->
                add(
                    style.name() + "_" + register,
                    CodeBlock.of(
                        "$L.numbered($T.$L, $L)", start, types.register(), register, field),
                    20));
    for (OperandEnum.Case each : style.cases()) {
      add(
          style.name() + "_" + each.name(),
          CodeBlock.of(
              "$L.spelled($L, $L)",
              start,
              JavaText.number(each.value()),
              JavaText.string(each.spelling())),
          20);
    }
  }

  private void addTest(CodeBlock.Builder code, String setter, String test) {
    if (!test.isEmpty()) {
      Map<String, CodeBlock> names = Map.of("Numbers", CodeBlock.of("$T", RuntimeTypes.NUMBERS));
      code.add("\n.$L($L -> $L)", setter, Conditions.VALUE, userCode.copy(test, names));
    }
  }

  private void addInstruction(AssemblyModel.Entry entry) {
    Instruction instruction = entry.instruction();
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "table.instruction($T.$L, $L)",
                types.opcode(),
                instruction.name(),
                JavaText.string(entry.syntax()));
    if (!entry.bits().isEmpty()) {
      code.add("\n.bits($L)", JavaText.string(entry.bits()));
    }
    String namespace = instruction.record().getString("DecoderNamespace");
    if (!namespace.isEmpty()) {
      code.add("\n.namespace($L)", JavaText.string(namespace));
    }
    if (instruction.record().getBit("isCodeGenOnly")) {
      code.add("\n.codeGenOnly()");
    } else if (instruction.record().getBit("isAsmParserOnly")) {
      code.add("\n.parserOnly()");
    }
    AssemblyModel.Presets presets = entry.presets();
    presets
        .ones()
        .forEach((name, ones) -> code.add("\n.preset($S, $L)", name, JavaText.number(ones)));
    presets
        .constants()
        .forEach(
            (name, value) ->
                code.add("\n.constant($S, $L)", name, InstructionEmitter.source(value, types)));
    code.add(presets.hasFinalDecoder() ? "" : "\n.partlyDecoded()");
    code.add(presets.isUnfinished() ? "\n.unfinished()" : "");
    finish(
        instruction.name(),
        entry,
        code,
        33 + 12 * (presets.ones().size() + presets.constants().size()));
  }

  private void addAlias(AssemblyModel.Alias alias) {
    AssemblyModel.Entry entry = alias.entry();
    addSteps(
        "Alias_" + wordsOf(entry.syntax()),
        entry,
        CodeBlock.of(
            "table.alias($L)$L",
            JavaText.string(entry.syntax()),
            alias.isRead() ? "" : ".writerOnly()"),
        alias.priority());
  }

  /** As in {@code jalr_rd_rs}, which tells most aliases of one mnemonic apart. */
  private static String wordsOf(String syntax) {
    return Stream.of(syntax.split("\\W+")).limit(MOST_WORDS).collect(joining("_"));
  }

  private void addCompression(AssemblyModel.Entry entry) {
    addSteps(
        "Compression_" + entry.instruction().steps().get(1).opcode(),
        entry,
        CodeBlock.of("table.compression()"),
        entry.instruction().record().getBit("isCompressOnly") ? 0 : 1);
  }

  private void addSteps(String name, AssemblyModel.Entry entry, CodeBlock start, long priority) {
    Instruction owner = entry.instruction();
    CodeBlock.Builder code = start.toBuilder();
    for (Operand operand : owner.operands().flat()) {
      code.add(
          "\n.operand($L, $L)",
          JavaText.string(operand.name()),
          InstructionEmitter.typeOf(operand.kind(), types));
    }
    int bytes = 30 * owner.operands().flat().size();
    for (int index = 0; index < owner.steps().size(); index++) {
      PseudoStep step = owner.steps().get(index);
      code.add(
          "\n.$L($L)",
          index == 0 ? "standsFor" : "compressedTo",
          InstructionEmitter.step(step, types));
      bytes += 30 + 13 * step.sources().size();
    }
    if (priority != 1) {
      code.add("\n.priority($L)", Math.max(0, Math.min(priority, Integer.MAX_VALUE)));
    }
    finish(name, entry, code, bytes);
  }

  private void finish(String name, AssemblyModel.Entry entry, CodeBlock.Builder code, int bytes) {
    entry
        .styles()
        .forEach((operand, style) -> code.add("\n.styled($L)", strings(List.of(operand, style))));
    if (!entry.predicates().isEmpty()) {
      code.add("\n.requires($L)", strings(entry.predicates()));
    }
    int extras = entry.styles().size() + entry.predicates().size() + entry.hooks().size();
    add(name, withHooks(code, entry.hooks()).build(), bytes + 16 * extras);
  }

  private CodeBlock.Builder withHooks(CodeBlock.Builder code, Map<Hook.Kind, HookCall> hooks) {
    hooks.forEach(
        (kind, call) ->
            code.add("\n.$L($L)", HOOK_SETTERS.get(kind), HookCalls.function(kind, call, types)));
    return code;
  }

  private static CodeBlock strings(List<String> texts) {
    return JavaText.list(texts.stream().map(JavaText::string).toList());
  }

  private void add(String name, CodeBlock expression, int bytes) {
    entries.add(
        new Sharder.Entry(
            Identifiers.claim(Identifiers.of(name), entryNames),
            Sharder.statement(expression),
            bytes));
  }
}
