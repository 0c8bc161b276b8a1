package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.machine.Memories;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the class that registers a target whose description needs no hand-written code. */
public final class TargetEmitter {
  private static final String MACHINE_PACKAGE = "dev.jtblgen.mc.machine";
  private static final String REGISTRY_PACKAGE = "dev.jtblgen.mc.registry";
  static final ClassName DESCRIBED_TARGET = ClassName.get(REGISTRY_PACKAGE, "DescribedTarget");
  static final ClassName MACHINE = ClassName.get(MACHINE_PACKAGE, "MachineDescription");
  private static final ClassName DIRECTIVE = ClassName.get(MACHINE_PACKAGE, "Directive");

  private final TargetTypes types;
  private final CodeBlock.Builder code = CodeBlock.builder();

  private TargetEmitter(TargetTypes types) {
    this.types = types;
  }

  public static TypeSpec emit(TargetModel target, TargetTypes types) {
    ClassName name = types.named("Provider");
    List<String> processors =
        target.subtarget().orElseThrow().processors().stream().map(it -> it.name()).toList();
    CodeBlock processor =
        processors.size() == 1
            ? CodeBlock.of(
                "processor.isEmpty() ? $L : processor", JavaText.string(processors.get(0)))
            : CodeBlock.of("processor");
    String architecture =
        target
            .machine()
            .map(MachineModel::architecture)
            .orElse(types.target().toLowerCase(Locale.ROOT));
    TypeName optionalMachine = RuntimeTypes.optionalOf(MACHINE);
    return Members.finalClass(name, "Registers " + types.target() + ", and binds it to subtargets.")
        .addSuperinterface(ClassName.get(REGISTRY_PACKAGE, "TargetProvider"))
        .addSuperinterface(DESCRIBED_TARGET)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("Called by the service loader.\n")
                .addModifiers(Modifier.PUBLIC)
                .build())
        .addMethod(
            Members.getter(
                "targets", RuntimeTypes.listOf(name), CodeBlock.of("$T.of(this)", List.class)))
        .addMethods(facts(types, JavaText.string(architecture)))
        .addMethods(
            target
                .machine()
                .flatMap(MachineModel::flags)
                .map(it -> FlagEmitter.emit(it, types))
                .stream()
                .toList())
        .addMethod(
            bound("tables", types.named("Tables"))
                .addStatement(
                    "$1T subtarget =$Wnew $1T($2L, features)", types.subtarget(), processor)
                .addStatement(
                    "return new $T(subtarget, new $T() {})", types.named("Tables"), types.hooks())
                .build())
        .addMethod(
            bound("machine", optionalMachine)
                .addCode(
                    target
                        .machine()
                        .map(it -> new TargetEmitter(types).machine(it, target))
                        .orElse(CodeBlock.of("return $T.empty();\n", Optional.class)))
                .build())
        .build();
  }

  /** The methods of {@code Target}. */
  static List<MethodSpec> facts(TargetTypes types, CodeBlock name) {
    return List.of(
        Members.getter("name", ClassName.get(String.class), name),
        Members.getter("description", ClassName.get(String.class), JavaText.string(types.target())),
        Members.getter(
            "features", RuntimeTypes.FEATURE_TABLE, CodeBlock.of("$T.TABLE", types.subtarget())));
  }

  static MethodSpec.Builder bound(String name, TypeName result) {
    return Members.override(name, result)
        .addParameter(String.class, "processor")
        .addParameter(String.class, "features");
  }

  private CodeBlock machine(MachineModel machine, TargetModel target) {
    MachineModel.Calls calls = machine.calls();
    code.addStatement(
        "$T conventions = tables(processor, features).callingConventions()",
        types.callingConventions());
    code.addStatement(
        "$1T machine =$Wnew $1T($2L,$W$3L,$Wconventions::$4L,$Wconventions::$5L)",
        MACHINE.nestedClass("Builder"),
        RuntimeTypes.valueType(machine.pointerType()),
        registers(List.of(machine.stack().pointer())),
        calls.arguments(),
        calls.results());
    set("dataLayout", JavaText.string(machine.dataLayout()));
    irNames(machine.irNames());
    set("stackAlignment", JavaText.number(machine.stack().alignment()));
    set("functionAlignment", JavaText.number(machine.functionAlignment()));
    set("widestDirectArgument", JavaText.number(calls.widestDirectArgument()));
    calls.linkRegister().ifPresent(it -> set("linkRegister", registers(List.of(it))));
    machine.zeroRegister().ifPresent(it -> set("zeroRegister", registers(List.of(it))));
    set("reserved", registers(machine.reserved()));
    set("calleeSaved", registers(calls.calleeSaved()));
    machine.flags().ifPresent(it -> set("flags", CodeBlock.of("flags()")));
    machine.farJump().ifPresent(it -> set("farJump", CodeBlock.of("$T.$L", types.opcode(), it)));
    machine
        .delaySlotFiller()
        .ifPresent(it -> set("delaySlotFiller", CodeBlock.of("$T.$L", types.opcode(), it)));
    if (!target.calls().orElseThrow().rules().isEmpty()) {
      set("callRules", CodeBlock.of("conventions.rules()"));
    }
    code.add(FrameEmitter.emit(machine.stack().frames(), types));
    memories(machine.memories());
    calls.vaList().ifPresent(it -> code.add(VaListEmitter.emit(it, types)));
    machine.directives().forEach(this::directive);
    code.add(FirmwareEmitter.emit(machine.firmware(), types));
    if (!machine.callsRoutines()) {
      set("callsOnlySuppliedRoutines");
    }
    machine.routines().forEach(this::routine);
    return code.addStatement("return $T.of(machine.build())", Optional.class).build();
  }

  private void irNames(MachineModel.IrNames names) {
    if (!names.abi().isEmpty()) {
      set("abi", JavaText.string(names.abi()));
    }
    if (!names.conventions().isEmpty()) {
      set(
          "conventions",
          names.conventions().stream().map(JavaText::string).toArray(CodeBlock[]::new));
    }
    if (!names.addressSpaces().isEmpty()) {
      set(
          "addressSpaces",
          names.addressSpaces().stream().map(JavaText::number).toArray(CodeBlock[]::new));
    }
  }

  private void memories(Memories memories) {
    for (Memories.Space each : memories.spaces()) {
      set(
          "memorySpace",
          JavaText.number(each.number()),
          JavaText.string(each.name()),
          JavaText.string(each.section()),
          RuntimeTypes.valueType(each.pointerType()),
          CodeBlock.of("/* isWritable= */ $L", each.isWritable()));
    }
    memories
        .codePointers()
        .ifPresent(it -> set("codePointers", CodeBlock.of("$T.$L", types.relocations(), it)));
  }

  private void directive(String field, String text) {
    String constant = field.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    if (!text.isEmpty()) {
      set("directive", CodeBlock.of("$T.$L", DIRECTIVE, constant), JavaText.string(text));
    }
  }

  private void routine(MachineModel.Routine routine) {
    CodeBlock name = JavaText.string(routine.name());
    if (routine.conditions().isEmpty()) {
      List<String> signature = new ArrayList<>(List.of(routine.result()));
      signature.addAll(routine.operands());
      set(
          "routine",
          name,
          CodeBlock.of("$T.$L", RuntimeTypes.OPERATION, Identifiers.of(routine.operation())),
          RuntimeTypes.valueTypes(signature));
    } else {
      set(
          "comparison",
          name,
          JavaText.constants(RuntimeTypes.CONDITION, routine.conditions().subList(0, 1)),
          RuntimeTypes.valueType(routine.operands().get(0)),
          JavaText.constants(RuntimeTypes.CONDITION, routine.conditions().subList(1, 2)));
    }
  }

  private CodeBlock registers(List<String> names) {
    return JavaText.constants(types.register(), names);
  }

  private void set(String method, CodeBlock... arguments) {
    code.addStatement("machine.$L($L)", method, JavaText.list(List.of(arguments)));
  }
}
