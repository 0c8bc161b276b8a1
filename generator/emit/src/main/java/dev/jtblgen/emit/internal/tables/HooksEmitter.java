package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.Hook;
import java.util.OptionalLong;
import javax.lang.model.element.Modifier;

/** Writes the one interface that holds whatever a description leaves to hand-written code. */
public final class HooksEmitter {
  private HooksEmitter() {}

  /** Hooks that stand for C++ are optional: one that is missing says so when it is needed. */
  public static TypeSpec emit(TargetModel target, TargetTypes types) {
    boolean areRequired = target.codeIsJava();
    TypeSpec.Builder type =
        TypeSpec.interfaceBuilder(types.hooks())
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(
                JavaText.comment(
                    "The hand-written code that the description of "
                        + types.target()
                        + " names. An implementation must be thread-safe."));
    if (target.hasAssemblyHooks()) {
      type.addSuperinterface(RuntimeTypes.ASSEMBLY_HOOKS);
    }
    if (target.assembly().filter(it -> !it.library().hasExtensions()).isPresent()) {
      type.addMethod(missingValueOfLabel());
    }
    for (Hook hook : target.hooks()) {
      if (!areRequired && hook.name().equals("printOperand") && hook.parameters().isEmpty()) {
        continue;
      }
      MethodSpec.Builder method =
          signature(hook.kind(), hook.name(), hook.detail())
              .addParameters(HookCalls.parameters(hook.parameters()))
              .addModifiers(Modifier.PUBLIC);
      if (areRequired) {
        method.addModifiers(Modifier.ABSTRACT);
      } else {
        method
            .addModifiers(Modifier.DEFAULT)
            .addStatement(
                "throw new $T($S)",
                RuntimeTypes.MISSING_HOOK,
                types.hooks().simpleName() + "." + hook.name());
      }
      type.addMethod(method.build());
    }
    return type.build();
  }

  /** Without {@code BranchTarget}, nothing tells a distance from an address. */
  private static MethodSpec missingValueOfLabel() {
    return MethodSpec.methodBuilder("valueOfLabel")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC, Modifier.DEFAULT)
        .returns(OptionalLong.class)
        .addParameter(RuntimeTypes.OPCODE.peerClass("OperandDescriptor"), "operand")
        .addParameter(long.class, "label")
        .addParameter(long.class, "address")
        .addStatement("throw new $T($S)", RuntimeTypes.MISSING_HOOK, "valueOfLabel")
        .build();
  }

  /** The names of the parameters that every hook of a kind has, with commas. */
  static String usualParameters(Hook.Kind kind) {
    return signature(kind, "any", 0).build().parameters().stream()
        .map(ParameterSpec::name)
        .collect(joining(", "));
  }

  static MethodSpec.Builder signature(Hook.Kind kind, String name, int detail) {
    MethodSpec.Builder method = MethodSpec.methodBuilder(name);
    return switch (kind) {
      case INSTRUCTION_DECODER ->
          method
              .addJavadoc("The instruction that {@code bits} are; empty if they are not valid.\n")
              .returns(RuntimeTypes.optionalOf(RuntimeTypes.MACHINE_INSTRUCTION))
              .addParameter(RuntimeTypes.OPCODE, "opcode")
              .addParameter(long.class, "bits");
      case DEFAULT ->
          method
              .addJavadoc("The parts of an optional operand that assembly leaves out.\n")
              .returns(RuntimeTypes.OPERANDS);
      case IMPLIED ->
          method
              .addJavadoc("The parts of such an operand where it has no bits, or no text.\n")
              .returns(RuntimeTypes.OPERANDS)
              .addParameter(RuntimeTypes.OPCODE, "opcode");
      case CONDITION ->
          method
              .addJavadoc("The MCOperandPredicate of such an operand.\n")
              .returns(boolean.class)
              .addParameter(long.class, "value");
      case PROPERTY ->
          method
              .addJavadoc("What the description's C++ asks of the subtarget.\n")
              .returns(boolean.class);
      case PRINTER ->
          method
              .addJavadoc("Prints the operand that starts at {@code index}. ")
              .addJavadoc("The modifier may be empty.\n")
              .addParameter(RuntimeTypes.MACHINE_INSTRUCTION, "instruction")
              .addParameter(int.class, "index")
              .addParameter(String.class, "modifier")
              .addParameter(RuntimeTypes.ASM_STREAM, "out");
      case PARSER ->
          method
              .addJavadoc("Reads an operand and gives its parts; empty if the text is not one.\n")
              .returns(RuntimeTypes.OPTIONAL_OPERANDS)
              .addParameter(RuntimeTypes.OPERAND_SCANNER, "scanner");
      case ENCODER ->
          method
              .addJavadoc("The field for the operand that starts at {@code index}; ")
              .addJavadoc("empty if it has no encoding.\n")
              .returns(OptionalLong.class)
              .addParameter(RuntimeTypes.MACHINE_INSTRUCTION, "instruction")
              .addParameter(int.class, "index");
      case DECODER ->
          method
              .addJavadoc(
                  "The operands that {@code bits} stand for; empty if they are not valid.\n")
              .returns(RuntimeTypes.OPTIONAL_OPERANDS)
              .addParameter(long.class, "bits");
      case ADJUSTER ->
          method
              .addJavadoc("The bits of an instruction, given those that its fields make.\n")
              .returns(long.class)
              .addParameter(RuntimeTypes.MACHINE_INSTRUCTION, "instruction")
              .addParameter(long.class, "bits");
      case SELECTOR ->
          method
              .addJavadoc("The $L operands that {@code node} becomes, ", detail)
              .addJavadoc("or none if it does not match.\n")
              .returns(RuntimeTypes.listOf(RuntimeTypes.SELECTION))
              .addParameter(RuntimeTypes.NODE, "node");
      case CALLING_CONVENTION ->
          method
              .addJavadoc("Places the current argument, or returns false.\n")
              .returns(boolean.class)
              .addParameter(RuntimeTypes.CALL_STATE, "call");
    };
  }
}
