package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.InstructionReader;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the opcode enum, the table of instructions and the accessors of {@code TSFlags}. */
public final class InstructionEmitter {
  private final TargetTypes types;
  private final TargetFields fields;

  private InstructionEmitter(InstructionModel model, TargetTypes types) {
    this.types = types;
    this.fields = new TargetFields(model);
  }

  public static List<TypeSpec> emit(InstructionModel model, TargetTypes types) {
    Set<String> pseudo = new HashSet<>();
    for (Instruction each : model.instructions()) {
      if (each.flags().contains("IS_PSEUDO")) {
        pseudo.add(each.name());
      }
    }
    List<TypeSpec> files =
        new ArrayList<>(
            Constants.types(
                types.opcode(),
                RuntimeTypes.OPCODE,
                "The instructions of " + types.target() + ".",
                model.instructions().stream()
                    .map(each -> new Constants.Constant(each.name(), each.assembly()))
                    .toList(),
                pseudo,
                model.hasLazyOpcodes()));
    InstructionEmitter emitter = new InstructionEmitter(model, types);
    TypeSpec.Builder info =
        Members.finalClass(
                types.instructionInfo(), "Describes the instructions of " + types.target() + ".")
            .addMethod(Members.privateConstructor());
    if (types.stock().isEmpty()) {
      info.addMethods(emitter.fields.accessors(types));
    }
    Sharder.addTableInParts(
        types,
        info,
        RuntimeTypes.INSTRUCTION_INFO,
        "Every instruction.",
        emitter.heading(model),
        model.instructions().stream().map(emitter::row).toList());
    files.add(info.build());
    for (OperandEnum each : model.enumerations()) {
      if (types.stock().filter(it -> it.enumerations().contains(each.name())).isEmpty()) {
        files.add(EnumEmitter.emit(each, types));
      }
    }
    if (!model.relocations().isEmpty()) {
      files.add(emitter.relocations(model.relocations()));
    }
    if (!model.encodedOperands().isEmpty()) {
      files.add(RangesEmitter.emit(List.copyOf(model.encodedOperands().values()), types));
    }
    return files;
  }

  /** Instructions hold their records, which no two loads share, so their code is compared. */
  public static boolean haveSameCode(
      InstructionModel first, InstructionModel second, TargetTypes types) {
    return contents(first, types).equals(contents(second, types));
  }

  /** All that {@link #emit} depends on. Printing the classes would take several times as long. */
  private static List<?> contents(InstructionModel model, TargetTypes types) {
    InstructionEmitter emitter = new InstructionEmitter(model, types);
    return List.of(
        emitter.fields.accessors(types),
        emitter.heading(model),
        model.instructions().stream().map(emitter::row).toList(),
        model.enumerations().stream().map(each -> EnumEmitter.emit(each, types)).toList(),
        model.relocations(),
        List.copyOf(model.encodedOperands().values()),
        model.hasLazyOpcodes());
  }

  /**
   * The statements that come before the rows: the fields of {@code TSFlags}, the operand types and
   * the moves.
   */
  private List<Sharder.Entry> heading(InstructionModel model) {
    List<Sharder.Entry> entries = new ArrayList<>();
    if (types.stock().isPresent()) {
      entries.add(
          entry(
              "Stock",
              CodeBlock.of("table.extend($T.TABLE)", types.shared().instructionInfo()),
              8));
    }
    entries.addAll(fields.declarations());
    SortedMap<String, Operand.Kind> kinds = new TreeMap<>();
    for (Instruction each : model.instructions()) {
      for (OperandList.Group group : each.operands().groups()) {
        Operand operand = each.operands().flat().get(group.first());
        if (operand.type().equals(group.type())) {
          kinds.putIfAbsent(group.typeName(), operand.kind());
        }
      }
    }
    Set<String> taken = new HashSet<>();
    kinds.forEach(
        (name, kind) ->
            entries.add(
                entry(
                    Identifiers.claim(Identifiers.of("Type_" + name), taken),
                    CodeBlock.of(
                        "table.operandType($L,$W$L)", JavaText.string(name), typeOf(kind, types)),
                    32)));
    for (Instruction each : model.instructions()) {
      if (each.flags().contains("IS_MOVE_REG")) {
        CodeBlock move = CodeBlock.of("table.move($T.$L)", types.opcode(), each.name());
        entries.add(entry("Move_" + each.name(), move, 8));
      }
    }
    return entries;
  }

  private static Sharder.Entry entry(String name, CodeBlock expression, int bytes) {
    return new Sharder.Entry(name, Sharder.statement(expression), bytes);
  }

  private TypeSpec relocations(List<InstructionModel.Relocation> relocations) {
    TypeSpec.Builder type =
        Members.finalClass(types.relocations(), "The parts of numbers and of addresses.")
            .addMethod(Members.privateConstructor());
    for (InstructionModel.Relocation each : relocations) {
      type.addField(
          FieldSpec.builder(
                  RuntimeTypes.RELOCATION,
                  each.name(),
                  Modifier.PUBLIC,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .addJavadoc(JavaText.comment(each.prefix() + "Imm" + each.suffix()))
              .initializer(
                  each.pooledBytes() > 0
                      ? CodeBlock.of(
                          "$T.pooled($L, $L)",
                          RuntimeTypes.RELOCATION,
                          JavaText.string(each.prefix()),
                          each.pooledBytes())
                      : CodeBlock.of(
                          "new $T($L, $L, $L, Imm -> $L)",
                          RuntimeTypes.RELOCATION,
                          JavaText.string(each.prefix()),
                          JavaText.string(each.suffix()),
                          each.isRelative(),
                          new UserCode(types).copy(each.value().strip(), Map.of())))
              .build());
    }
    return type.build();
  }

  /** The arguments that give a step or an alias its instruction. */
  static CodeBlock step(PseudoStep step, TargetTypes types) {
    List<CodeBlock> arguments = new ArrayList<>();
    arguments.add(types.opcodeConstant(step.opcode()));
    step.sources().forEach(source -> arguments.add(source(source, types)));
    return JavaText.list(arguments);
  }

  static CodeBlock source(PseudoStep.Source source, TargetTypes types) {
    if (source instanceof PseudoStep.Copied copied) {
      return CodeBlock.of("$T.operand($L)", RuntimeTypes.STEP, copied.operand());
    }

    if (source instanceof PseudoStep.Applied part) {
      return CodeBlock.of(
          "$T.part($T.$L, $L)",
          RuntimeTypes.STEP,
          types.relocations(),
          part.relocation(),
          part.whole() instanceof PseudoStep.Copied copied
              ? JavaText.number(copied.operand())
              : source(part.whole(), types));
    }
    if (source instanceof PseudoStep.Sum sum) {
      return CodeBlock.of(
          "$T.sum($L, $L)",
          RuntimeTypes.STEP,
          source(sum.whole(), types),
          JavaText.number(sum.addend()));
    }
    if (source instanceof PseudoStep.SubRegister part) {
      return CodeBlock.of(
          "$T.subRegister($T.TABLE, $T.$L, $L)",
          RuntimeTypes.STEP,
          types.registerInfo(),
          types.subRegisterIndex(),
          part.index(),
          source(part.whole(), types));
    }
    if (source instanceof PseudoStep.FixedRegister fixed) {
      return CodeBlock.of("$T.register($T.$L)", RuntimeTypes.STEP, types.register(), fixed.name());
    }
    return source instanceof PseudoStep.FixedNumber fixed
        ? CodeBlock.of("$T.number($L)", RuntimeTypes.STEP, JavaText.number(fixed.value()))
        : CodeBlock.of("$T.noRegister()", RuntimeTypes.STEP);
  }

  private Sharder.Entry row(Instruction instruction) {
    TargetFields.Values values = fields.of(instruction);
    List<String> properties = new ArrayList<>();
    instruction.flags().forEach(flag -> properties.add(InstructionReader.fieldOf(flag)));
    properties.addAll(values.words());
    String texts =
        JavaText.quoted(instruction.assembly())
            + ", "
            + JavaText.quoted(OperandText.of(instruction.operands()))
            + (properties.isEmpty() ? "" : ", " + JavaText.quoted(String.join(" ", properties)));
    CodeBlock.Builder row =
        CodeBlock.builder()
            .add("table.instruction($T.$L, $L)", types.opcode(), instruction.name(), texts);
    int bytes = 18;
    if (instruction.size() != 0) {
      row.add(".size($L)", instruction.size());
      bytes += 6;
    }
    if (values.unnamed() != 0) {
      row.add(".unnamedFlags(0x$LL)", Long.toHexString(values.unnamed()));
      bytes += 6;
    }
    bytes += addRegisters(row, "uses", instruction.uses());
    bytes += addRegisters(row, "defs", instruction.defs());
    for (PseudoStep step : instruction.steps()) {
      row.add("\n.step($L)", step(step, types));
      bytes += 12 + step.sources().stream().mapToInt(InstructionEmitter::bytesOf).sum();
    }
    return entry(instruction.name(), row.build(), bytes);
  }

  private static int bytesOf(PseudoStep.Source source) {
    if (source instanceof PseudoStep.Applied part && !(part.whole() instanceof PseudoStep.Copied)) {
      return 9 + bytesOf(part.whole());
    }
    if (source instanceof PseudoStep.Sum sum) {
      return 9 + bytesOf(sum.whole());
    }
    return source instanceof PseudoStep.SubRegister part ? 9 + bytesOf(part.whole()) : 13;
  }

  /** Returns the size of what it adds. */
  private int addRegisters(CodeBlock.Builder row, String method, List<String> names) {
    if (names.isEmpty()) {
      return 0;
    }
    row.add("\n.$L($L)", method, JavaText.constants(types.register(), names));
    return 8 + 8 * names.size();
  }

  static CodeBlock typeOf(Operand.Kind kind, TargetTypes types) {
    if (kind instanceof Operand.Kind.InClass in) {
      return CodeBlock.of(
          in.takesImmediate() ? "$T.registerOrImmediate($T.$L)" : "$T.register($T.$L)",
          RuntimeTypes.OPERAND_TYPE,
          types.registerClass(),
          in.registerClass());
    }
    if (kind instanceof Operand.Kind.Immediate immediate) {
      if (immediate.range().isPresent()) {
        Operand.Range range = immediate.range().get();
        CodeBlock name = JavaText.string(immediate.record());
        if (range.encoded().isPresent()) {
          return CodeBlock.of(
              "$T.encoded($L, $L, $T.$L)",
              RuntimeTypes.OPERAND_TYPE,
              name,
              RuntimeTypes.valueType(immediate.type()),
              RangesEmitter.className(types),
              immediate.record());
        }
        CodeBlock limits =
            JavaText.list(
                Stream.of(range.least(), range.most(), range.multipleOf())
                    .map(JavaText::number)
                    .toList());
        return range.origin().isPresent()
            ? CodeBlock.of(
                "$T.branchTarget($L, $L, $L)",
                RuntimeTypes.OPERAND_TYPE,
                name,
                limits,
                range.origin().getAsInt())
            : CodeBlock.of(
                "$T.ranged($L, $L, $L)",
                RuntimeTypes.OPERAND_TYPE,
                name,
                RuntimeTypes.valueType(immediate.type()),
                limits);
      }
      return CodeBlock.of(
          "$T.immediate($L, $L)",
          RuntimeTypes.OPERAND_TYPE,
          JavaText.string(immediate.record()),
          RuntimeTypes.valueType(immediate.type()));
    }
    return CodeBlock.of("$T.anyRegister()", RuntimeTypes.OPERAND_TYPE);
  }
}
