package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the enum of an {@code OperandEnum}. */
final class EnumEmitter {
  private EnumEmitter() {}

  static TypeSpec emit(OperandEnum model, TargetTypes types) {
    ClassName name = types.enumeration(model.name());
    TypeSpec.Builder type = TypeSpec.enumBuilder(name).addModifiers(Modifier.PUBLIC);
    if (!model.description().isBlank()) {
      type.addJavadoc(JavaText.comment(model.description()));
    }
    // Constants and fields share one name space.
    Set<String> taken = new HashSet<>();
    for (OperandEnum.Case each : model.cases()) {
      taken.add(each.name());
      type.addEnumConstant(
          each.name(),
          TypeSpec.anonymousClassBuilder(
                  "$L, $L", JavaText.number(each.value()), JavaText.string(each.spelling()))
              .build());
    }
    String value = Identifiers.claim("value", taken);
    String spelling = Identifiers.claim("spelling", taken);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    Members.keep(type, constructor, TypeName.LONG, value);
    Members.keep(type, constructor, ClassName.get(String.class), spelling);
    return type.addMethod(constructor.build())
        .addMethod(getter("value", TypeName.LONG, value, "The number that an operand holds."))
        .addMethod(
            getter("spelling", ClassName.get(String.class), spelling, "How assembly spells it."))
        .addMethod(
            MethodSpec.methodBuilder("of")
                .addJavadoc("The constant that has {@code value}; it is an error if none has.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(name)
                .addParameter(long.class, "value")
                .beginControlFlow("for ($T each : values())", name)
                .addStatement("if (each.value() == value) return each")
                .endControlFlow()
                .addStatement(
                    "throw new $T($S + value)",
                    IllegalArgumentException.class,
                    "no " + model.name() + " has the value ")
                .build())
        .build();
  }

  private static MethodSpec getter(String name, TypeName type, String field, String javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(JavaText.comment(javadoc))
        .addModifiers(Modifier.PUBLIC)
        .returns(type)
        .addStatement("return $L", field)
        .build();
  }
}
