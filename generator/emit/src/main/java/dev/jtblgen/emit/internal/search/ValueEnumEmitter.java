package dev.jtblgen.emit.internal.search;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchModel.Constant;
import dev.jtblgen.model.internal.search.SearchModel.Enumeration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes an enum whose constants have values. */
final class ValueEnumEmitter {
  /** javac manages about 3,400 constants that have an argument. */
  private static final int MOST_IN_ONE_ENUM = 3_000;

  private static final int CONSTANT_BYTES = 16;

  private ValueEnumEmitter() {}

  static List<TypeSpec> emit(Enumeration model, TargetTypes types) {
    ClassName name = types.enumeration(model.name());
    return model.constants().size() <= MOST_IN_ONE_ENUM
        ? List.of(oneEnum(model, name))
        : inParts(model, name);
  }

  private static TypeSpec oneEnum(Enumeration model, ClassName name) {
    TypeSpec.Builder type =
        TypeSpec.enumBuilder(name)
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(JavaText.comment(model.description()));
    MethodSpec.Builder value =
        MethodSpec.methodBuilder("value")
            .addJavadoc("The number that llvm-tblgen gives this constant.\n")
            .addModifiers(Modifier.PUBLIC)
            .returns(long.class);
    if (model.isCounted()) {
      // With no number written out, a new constant changes no other line.
      model.constants().forEach(each -> type.addEnumConstant(each.name()));
      return type.addMethod(value.addStatement("return ordinal()").build()).build();
    }
    Set<String> taken = new HashSet<>();
    for (Constant each : model.constants()) {
      taken.add(each.name());
      type.addEnumConstant(
          each.name(), TypeSpec.anonymousClassBuilder(JavaText.number(each.value())).build());
    }
    String field = Identifiers.claim("value", taken);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    Members.keep(type, constructor, TypeName.LONG, field);
    return type.addMethod(constructor.build())
        .addMethod(value.addStatement("return $L", field).build())
        .build();
  }

  /** A record that inherits its constants from several interfaces, and so reads like an enum. */
  private static List<TypeSpec> inParts(Enumeration model, ClassName name) {
    ClassName holder = name.peerClass(name.simpleName() + "Parts");
    TypeSpec.Builder parts =
        Members.finalClass(holder, "The constants that " + name.simpleName() + " inherits.")
            .addMethod(Members.privateConstructor())
            .addMethod(gather(model, name, holder));
    TypeSpec.Builder whole =
        TypeSpec.recordBuilder(name)
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(JavaText.comment(model.description()))
            .recordConstructor(
                MethodSpec.constructorBuilder()
                    .addParameter(String.class, "name")
                    .addParameter(long.class, "value")
                    .build())
            .addMethod(values(name).addStatement("return $T.values()", holder).build());
    List<List<Constant>> runs = runs(model);
    for (List<Constant> run : runs) {
      ClassName part = holder.nestedClass(Runs.label(runs, run, Constant::name));
      TypeSpec.Builder fields = TypeSpec.interfaceBuilder(part).addModifiers(Modifier.PUBLIC);
      for (Constant each : run) {
        fields.addField(
            FieldSpec.builder(name, each.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer("new $T($S, $L)", name, each.name(), JavaText.number(each.value()))
                .build());
      }
      String names = run.stream().map(Constant::name).collect(joining(",\n"));
      fields.addMethod(values(name).addStatement("return new $T[] {\n$L}", name, names).build());
      parts.addType(fields.build());
      whole.addSuperinterface(part);
    }
    return List.of(whole.build(), parts.build());
  }

  private static List<List<Constant>> runs(Enumeration model) {
    return Runs.split(model.constants(), Constant::name, each -> CONSTANT_BYTES, Runs.METHOD_BYTES);
  }

  private static MethodSpec gather(Enumeration model, ClassName name, ClassName holder) {
    MethodSpec.Builder method =
        values(name)
            .addStatement("$T all = new $T<>()", RuntimeTypes.listOf(name), ArrayList.class);
    List<List<Constant>> runs = runs(model);
    for (List<Constant> run : runs) {
      ClassName part = holder.nestedClass(Runs.label(runs, run, Constant::name));
      method.addStatement("$T.addAll(all, $T.values())", Collections.class, part);
    }
    return method.addStatement("return all.toArray(new $T[0])", name).build();
  }

  private static MethodSpec.Builder values(ClassName name) {
    return MethodSpec.methodBuilder("values")
        .addJavadoc("The constants, in name order.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(ArrayTypeName.of(name));
  }
}
