package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TableText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the opcode enum, the table of instructions and the accessors of {@code TSFlags}. */
public final class InstructionEmitter {
  private final TargetTypes types;
  private final ClassName opcodes;
  private final ClassName classes;
  private final ClassName registers;

  private final TableText out;

  private InstructionEmitter(InstructionModel model, TargetTypes types) {
    this.out =
        new TableText(new HashSet<>(model.enumerations().stream().map(OperandEnum::name).toList()));
    this.types = types;
    this.opcodes = types.opcode();
    this.classes = types.registerClass();
    this.registers = types.register();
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
                pseudo));
    InstructionEmitter emitter = new InstructionEmitter(model, types);
    TypeSpec.Builder info =
        Members.finalClass(
                types.instructionInfo(), "Describes the instructions of " + types.target() + ".")
            .addMethod(Members.privateConstructor());
    model.flagFields().forEach(field -> info.addMethod(emitter.accessor(field)));
    Sharder.addTableInParts(
        info,
        RuntimeTypes.INSTRUCTION_INFO,
        "Every instruction.",
        model.instructions().stream().map(emitter::entry).toList(),
        emitter.moves(model));
    files.add(info.build());
    model.enumerations().forEach(each -> files.add(EnumEmitter.emit(each, types)));
    if (!model.relocations().isEmpty()) {
      files.add(emitter.relocations(model.relocations()));
    }
    return files;
  }

  private CodeBlock moves(InstructionModel model) {
    return CodeBlock.of(
        "$T.of($L)",
        List.class,
        JavaText.list(
            model.instructions().stream()
                .filter(each -> each.flags().contains("IS_MOVE_REG"))
                .map(each -> CodeBlock.of("$T.$L", opcodes, each.name()))
                .toList()));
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
                  "new $T($L, $L, $L, Imm -> $L)",
                  RuntimeTypes.RELOCATION,
                  JavaText.string(each.prefix()),
                  JavaText.string(each.suffix()),
                  each.isRelative(),
                  new UserCode(types).copy(each.value().strip(), Map.of()))
              .build());
    }
    return type.build();
  }

  /** The arguments that give a step or an alias its instruction. */
  static CodeBlock step(Step step, TargetTypes types) {
    List<CodeBlock> arguments = new ArrayList<>();
    arguments.add(CodeBlock.of("$T.$L", types.opcode(), step.opcode()));
    step.sources().forEach(source -> arguments.add(source(source, types)));
    return JavaText.list(arguments);
  }

  static CodeBlock source(Step.Source source, TargetTypes types) {
    if (source instanceof Step.Copied copied) {
      return CodeBlock.of("$T.operand($L)", RuntimeTypes.STEP, copied.operand());
    }
    if (source instanceof Step.Relocated part) {
      return CodeBlock.of(
          "$T.part($T.$L, $L)",
          RuntimeTypes.STEP,
          types.relocations(),
          part.relocation(),
          part.operand());
    }
    if (source instanceof Step.FixedRegister fixed) {
      return CodeBlock.of("$T.register($T.$L)", RuntimeTypes.STEP, types.register(), fixed.name());
    }
    return source instanceof Step.FixedNumber fixed
        ? CodeBlock.of("$T.number($L)", RuntimeTypes.STEP, JavaText.number(fixed.value()))
        : CodeBlock.of("$T.noRegister()", RuntimeTypes.STEP);
  }

  private MethodSpec accessor(InstructionModel.FlagField field) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(field.accessor())
            .addJavadoc(JavaText.comment("The field " + field.field() + " of TSFlags."))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(RuntimeTypes.OPCODE, "opcode")
            .addStatement("long flags = TABLE.describe(opcode).targetFlags()");
    CodeBlock bits = gather(field.bits());
    if (field.enumeration().isPresent()) {
      ClassName type = types.enumeration(field.enumeration().get());
      return method.returns(type).addStatement("return $T.of($L)", type, bits).build();
    }
    if (field.bits().size() == 1) {
      return method.returns(boolean.class).addStatement("return ($L) != 0", bits).build();
    }
    return field.bits().size() < Integer.SIZE
        ? method.returns(int.class).addStatement("return (int) ($L)", bits).build()
        : method.returns(long.class).addStatement("return $L", bits).build();
  }

  /** The number whose bits, from the lowest, are those of {@code flags} at {@code places}. */
  private static CodeBlock gather(List<Integer> places) {
    List<CodeBlock> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= places.size(); end++) {
      if (end == places.size() || places.get(end) != places.get(end - 1) + 1) {
        CodeBlock mask = JavaText.number(-1L >>> (Long.SIZE - (end - start)));
        CodeBlock run = CodeBlock.of("flags >>> $L & $L", places.get(start), mask);
        runs.add(start == 0 ? run : CodeBlock.of("($L) << $L", run, start));
        start = end;
      }
    }
    return CodeBlock.join(runs, "$W| ");
  }

  private Sharder.Entry entry(Instruction instruction) {
    out.add("table.instruction(").member(opcodes, instruction.name()).add(")");
    List<Operand> operands = instruction.operands().flat();
    for (int index = 0; index < operands.size(); index++) {
      Operand operand = operands.get(index);
      out.line().add(index < instruction.operands().outputCount() ? ".out(" : ".in(");
      out.string(operand.name()).add(", ");
      addType(operand.kind());
      out.add(")");
      operand.tiedTo().ifPresent(output -> out.add(".tiedTo(").string(output).add(")"));
      if (operand.isEarlyClobber()) {
        out.add(".earlyClobber()");
      }
    }
    addList(".uses(", registers, instruction.uses());
    addList(".defs(", registers, instruction.defs());
    addList(".flags(", RuntimeTypes.INSTRUCTION_FLAG, instruction.flags());
    if (instruction.size() != 0) {
      out.line().add(".size(" + instruction.size() + ")");
    }
    if (instruction.targetFlags() != 0) {
      out.line().add(".targetFlags(0x" + Long.toHexString(instruction.targetFlags()) + "L)");
    }
    int stepBytes = 0;
    for (Step step : instruction.steps()) {
      out.line().add(CodeBlock.of(".step($>$L$<)", step(step, types)));
      stepBytes += 12 + 13 * step.sources().size();
    }
    if (!instruction.steps().isEmpty() && instruction.assembly().isEmpty()) {
      out.line().add(".replacedBeforePrinting()");
    }
    int listed = instruction.uses().size() + instruction.defs().size() + instruction.flags().size();
    return new Sharder.Entry(
        instruction.name(),
        out.end(),
        44
            + 27 * operands.size()
            + 8 * listed
            + stepBytes
            + 10 * (int) operands.stream().filter(it -> it.range().isPresent()).count());
  }

  private void addList(String call, ClassName type, List<String> names) {
    if (!names.isEmpty()) {
      out.line().add(call).members(type, names).add(")");
    }
  }

  /** Writes as text the two kinds that nearly every operand of a large target has. */
  private void addType(Operand.Kind kind) {
    if (kind instanceof Operand.Kind.InClass in && !in.takesImmediate()) {
      out.member(RuntimeTypes.OPERAND_TYPE, "register(");
      out.member(classes, in.registerClass()).add(")");
    } else if (kind instanceof Operand.Kind.Immediate immediate && immediate.range().isEmpty()) {
      out.member(RuntimeTypes.OPERAND_TYPE, "immediate(").string(immediate.record()).add(", ");
      RuntimeTypes.valueType(immediate.type(), out);
      out.add(")");
    } else {
      out.add(CodeBlock.of("$>$L$<", typeOf(kind, types)));
    }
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
