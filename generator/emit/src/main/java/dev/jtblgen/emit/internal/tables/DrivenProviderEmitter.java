package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.backend.BackEndModel;
import dev.jtblgen.model.internal.common.Hook;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that hands a description to its hand-written back end. */
public final class DrivenProviderEmitter {
  private static final String REGISTRY = "dev.jtblgen.mc.registry";
  private static final ClassName NAMED_HOOKS = ClassName.get(REGISTRY, "NamedHooks");

  private DrivenProviderEmitter() {}

  public static TypeSpec emit(BackEndModel backEnd, TargetTypes types) {
    return Members.finalClass(
            types.named("Provider"), "Registers " + types.target() + " with its back end.")
        .superclass(ClassName.get(REGISTRY, "DrivenDescription"))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("Called by the service loader.\n")
                .addModifiers(Modifier.PUBLIC)
                .addStatement(
                    "super($L, $L)",
                    JavaText.string(backEnd.factory()),
                    JavaText.string(backEnd.extension()))
                .build())
        .addMethod(table("features", RuntimeTypes.FEATURE_TABLE, types.subtarget()))
        .addMethod(table("registers", RuntimeTypes.REGISTER_INFO, types.registerInfo()))
        .addMethod(table("instructions", RuntimeTypes.INSTRUCTION_INFO, types.instructionInfo()))
        .addMethod(
            TargetEmitter.bound("tables", RuntimeTypes.TARGET_TABLES)
                .addParameter(NAMED_HOOKS, "hooks")
                .addStatement(
                    "return new $T(new $T(processor, features), $T.of(hooks))",
                    types.named("Tables"),
                    types.subtarget(),
                    types.hooks())
                .build())
        .build();
  }

  /** The static method of the hooks' interface that passes each call on by name. */
  public static MethodSpec adapter(List<Hook> hooks, TargetTypes types) {
    TypeSpec.Builder adapter = TypeSpec.anonymousClassBuilder("").addSuperinterface(types.hooks());
    for (Hook hook : hooks) {
      String call =
          switch (hook.kind()) {
            case PRINTER -> "hooks.print";
            case SELECTOR -> "return hooks.select";
            default -> "return hooks.place";
          };
      MethodSpec declared = HooksEmitter.signature(hook.kind(), hook.name(), hook.detail()).build();
      adapter.addMethod(
          Members.override(hook.name(), declared.returnType())
              .addParameters(declared.parameters())
              .addStatement(
                  "$L($S, $L)", call, hook.name(), HooksEmitter.usualParameters(hook.kind()))
              .build());
    }
    return MethodSpec.methodBuilder("of")
        .addJavadoc("The hooks that the back end supplies.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(types.hooks())
        .addParameter(NAMED_HOOKS, "hooks")
        .addCode("return $L;\n", adapter.build())
        .build();
  }

  private static MethodSpec table(String name, TypeName type, ClassName owner) {
    return Members.override(name, type).addStatement("return $T.TABLE", owner).build();
  }
}
