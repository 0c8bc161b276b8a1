package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.assembly.TargetConventions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Writes the class that joins the tables of one of LLVM's targets to hand-written hooks. */
public final class HookedTargetEmitter {
  private HookedTargetEmitter() {}

  public static TypeSpec emit(TargetTypes types, Optional<TargetConventions> conventions) {
    TypeName text = ClassName.get(String.class);
    TypeSpec.Builder type =
        Members.finalClass(
                types.named("Target"),
                types.target() + " under one name, with its hooks. A TargetProvider lists these.")
            .addSuperinterface(TargetEmitter.DESCRIBED_TARGET);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addJavadoc("Takes the first part of a triple, the processor for when none is named, ")
            .addJavadoc("and the hooks.\n")
            .addModifiers(Modifier.PUBLIC);
    Members.keep(type, constructor, text, "name");
    Members.keep(type, constructor, text, "usualProcessor");
    Members.keep(
        type,
        constructor,
        ParameterizedTypeName.get(ClassName.get(Function.class), types.subtarget(), types.hooks()),
        "hooks");
    CodeBlock.Builder features = CodeBlock.builder();
    for (TargetConventions.Mode mode :
        conventions.map(TargetConventions::modes).orElse(List.of())) {
      features.add(
          "(name.matches($S) ? $S : $S) + ", mode.architectures(), mode.features() + ",", "");
    }
    return type.addMethod(constructor.build())
        .addMethods(TargetEmitter.facts(types, CodeBlock.of("name")))
        .addMethod(
            TargetEmitter.bound("tables", types.named("Tables"))
                .addStatement(
                    "$1T subtarget =$Wnew $1T(processor.isEmpty() ? usualProcessor : processor, $2Lfeatures)",
                    types.subtarget(),
                    features.build())
                .addStatement(
                    "return new $T(subtarget, hooks.apply(subtarget)$L)",
                    types.named("Tables"),
                    conventions.isPresent() ? ", name" : "")
                .build())
        .addMethod(
            TargetEmitter.bound("machine", RuntimeTypes.optionalOf(TargetEmitter.MACHINE))
                .addStatement("return $T.empty()", Optional.class)
                .build())
        .build();
  }
}
