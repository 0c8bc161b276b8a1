package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.machine.TargetProperties;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the class that hands everything else to the code generator. */
public final class TablesEmitter {
  /** The expressions that make the selector and the expander. */
  public record Rules(CodeBlock selector, CodeBlock expander) {}

  private TablesEmitter() {}

  public static TypeSpec emit(TargetModel target, TargetTypes types, Optional<Rules> rules) {
    boolean hasAssembly = target.assembly().isPresent();
    boolean codeIsJava = target.codeIsJava();
    TypeSpec.Builder type =
        Members.finalClass(
                types.named("Tables"),
                "Everything that was generated for " + types.target() + ", for one subtarget.")
            .addSuperinterface(RuntimeTypes.TARGET_TABLES);
    MethodSpec.Builder constructor = Members.keepSubtargetAndHooks(type, types);
    HardwareEmitter hardware = new HardwareEmitter(target, types);
    boolean needsArchitecture = hasAssembly && !codeIsJava;
    if (needsArchitecture) {
      type.addMethod(
          MethodSpec.constructorBuilder()
              .addJavadoc("Binds the description to one subtarget, in the usual byte order.\n")
              .addModifiers(Modifier.PUBLIC)
              .addParameter(types.subtarget(), "subtarget")
              .addParameter(types.hooks(), "hooks")
              .addStatement("this(subtarget, hooks, $S)", "")
              .build());
      constructor.addJavadoc("The first part of a triple may choose the byte order.\n");
      Members.keep(type, constructor, ClassName.get(String.class), "architecture");
    }
    type.addMethod(constructor.build());
    if (hasAssembly) {
      type.addMethod(
          Members.getter(
              "assembly",
              RuntimeTypes.optionalOf(RuntimeTypes.ASSEMBLY_TABLE),
              CodeBlock.of(
                  "$T.of($T.table(subtarget, hooks$L))",
                  Optional.class,
                  types.assembly(),
                  needsArchitecture ? ", architecture" : "")));
    }
    type.addMethod(Members.getter("subtarget", types.subtarget(), CodeBlock.of("subtarget")))
        .addMethod(
            Members.getter(
                "registers",
                RuntimeTypes.REGISTER_INFO,
                CodeBlock.of(
                    "$L.in(subtarget)$L", table(types.registerInfo()), hardware.classConditions())))
        .addMethod(
            Members.getter(
                "instructions", RuntimeTypes.INSTRUCTION_INFO, table(types.instructionInfo())))
        .addMethod(
            Members.getter(
                "asmWriter", types.asmWriter(), CodeBlock.of("new $T(hooks)", types.asmWriter())));
    target
        .board()
        .filter(it -> hasAssembly)
        .ifPresent(it -> type.addMethod(BoardEmitter.emit(it, types)));
    target.machine().ifPresent(it -> type.addMethods(DebugEmitter.emit(it, types)));
    target.properties().ifPresent(stated -> addProperties(type, stated));
    target.behaviours().ifPresent(it -> type.addMethod(BehaviourEmitter.getter(types)));
    hardware.allowsUnaligned().ifPresent(type::addMethod);
    if (!codeIsJava) {
      return type.build();
    }
    if (target.backEnd().isPresent()) {
      type.addMethod(conventionByName(target.calls().orElseThrow()));
    }
    return type.addMethod(
            Members.getter("selector", RuntimeTypes.SELECTOR, rules.orElseThrow().selector()))
        .addMethod(
            Members.getter("expander", RuntimeTypes.EXPANDER, rules.orElseThrow().expander()))
        .addMethod(
            MethodSpec.methodBuilder("callingConventions")
                .addJavadoc("The calling conventions.\n")
                .addModifiers(Modifier.PUBLIC)
                .returns(types.callingConventions())
                .addStatement("return $L", bound(types.callingConventions()))
                .build())
        .build();
  }

  private static MethodSpec conventionByName(CallModel calls) {
    MethodSpec.Builder method =
        Members.override("convention", RuntimeTypes.CALLING_CONVENTION)
            .addParameter(String.class, "name")
            .addCode("return switch (name) {\n$>");
    calls
        .conventions()
        .forEach(each -> method.addStatement("case $1S -> callingConventions()::$1L", each.name()));
    return method
        .addStatement("default -> $T.super.convention(name)", RuntimeTypes.TARGET_TABLES)
        .addCode("$<};\n")
        .build();
  }

  private static void addProperties(TypeSpec.Builder type, TargetProperties properties) {
    ClassName property = ClassName.get("dev.jtblgen.mc.machine", "TargetProperty");
    type.addMethod(
        Members.getter(
            "properties",
            ParameterizedTypeName.get(ClassName.get(Set.class), property),
            CodeBlock.of(
                "$T.of($L)", Set.class, JavaText.constants(property, properties.holding()))));
    if (properties.truthType().isPresent()) {
      CodeBlock truth = RuntimeTypes.valueType(properties.truthType().get());
      type.addMethod(
          Members.getter(
              "truthType",
              RuntimeTypes.optionalOf(RuntimeTypes.VALUE_TYPE),
              CodeBlock.of("$T.of($L)", Optional.class, truth)));
    }
  }

  private static CodeBlock table(ClassName owner) {
    return CodeBlock.of("$T.TABLE", owner);
  }

  /** Makes a generated class for the subtarget and the hooks of the tables. */
  public static CodeBlock bound(ClassName type) {
    return CodeBlock.of("new $T(subtarget, hooks)", type);
  }
}
