package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the enum of a target's features, registers or opcodes. */
public final class Constants {
  /** javac manages about 4,100. */
  private static final int MOST_IN_ONE_ENUM = 3_000;

  /** At 8 bytes a constant, this keeps even the method that javac adds for values() small. */
  private static final int MOST_IN_A_PART = 900;

  /** A constant; {@code javadoc} is plain text, and may be empty. */
  public record Constant(String name, String javadoc) {}

  private Constants() {}

  /** Whether so many constants are too many for one enum. */
  public static boolean isSplit(int count) {
    return count > MOST_IN_ONE_ENUM;
  }

  public static List<Constant> undocumented(List<String> names) {
    return names.stream().map(name -> new Constant(name, "")).toList();
  }

  /**
   * One enum; or, if there are too many constants, several behind an interface of that name that
   * inherits every constant. Users' code reads the same either way, except in a switch.
   */
  public static List<TypeSpec> types(
      ClassName name, ClassName implemented, String javadoc, List<Constant> constants) {
    return types(name, implemented, javadoc, constants, Set.of());
  }

  /** The same, but the JVM finds the constants other than {@code seldomUsed} sooner. */
  public static List<TypeSpec> types(
      ClassName name,
      ClassName implemented,
      String javadoc,
      List<Constant> constants,
      Set<String> seldomUsed) {
    if (!isSplit(constants.size())) {
      return List.of(
          enumOf(name, implemented, constants)
              .addModifiers(Modifier.PUBLIC)
              .addJavadoc(JavaText.comment(javadoc))
              .build());
    }
    ClassName holder = name.peerClass(name.simpleName() + "Parts");
    TypeSpec.Builder parts =
        Members.finalClass(holder, "The constants that " + name.simpleName() + " inherits.")
            .addMethod(Members.privateConstructor());
    TypeSpec.Builder whole =
        TypeSpec.interfaceBuilder(name)
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(JavaText.comment(javadoc))
            .addSuperinterface(implemented);
    CodeBlock.Builder gather = CodeBlock.builder();
    List<List<Constant>> runs = Runs.split(constants, Constant::name, each -> 1, MOST_IN_A_PART);
    // No line of a constant names its part, and the enums follow all the fields. So when a part is
    // cut in two, only headings are added.
    List<TypeSpec> enums = new ArrayList<>();
    // The JVM links a field by searching the interfaces in order, a field at a time.
    List<ClassName> last = new ArrayList<>();
    String part =
        Identifiers.claim("Part", new HashSet<>(constants.stream().map(Constant::name).toList()));
    for (List<Constant> run : runs) {
      String label = Runs.label(runs, run, Constant::name);
      ClassName fields = holder.nestedClass(label);
      ClassName owner = holder.nestedClass("Enum" + label);
      ClassName values = owner.nestedClass(part);
      parts.addType(fieldsOf(fields, name, owner, part, run));
      enums.add(
          TypeSpec.interfaceBuilder(owner)
              .addType(
                  enumOf(values, name, undocumented(run.stream().map(Constant::name).toList()))
                      .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                      .build())
              .build());
      if (run.stream().allMatch(each -> seldomUsed.contains(each.name()))) {
        last.add(fields);
      } else {
        whole.addSuperinterface(fields);
      }
      gather.addStatement("$T.addAll(all, $T.values())", Collections.class, values);
    }
    whole
        .addSuperinterfaces(last)
        .addMethod(
            MethodSpec.methodBuilder("values")
                .addJavadoc("Every constant, in name order.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(ArrayTypeName.of(name))
                .addStatement("$T all = new $T<>()", RuntimeTypes.listOf(name), ArrayList.class)
                .addCode(gather.build())
                .addStatement("return all.toArray(new $T[0])", name)
                .build());
    return List.of(whole.build(), parts.addTypes(enums).build());
  }

  private static TypeSpec.Builder enumOf(
      ClassName name, ClassName implemented, List<Constant> constants) {
    TypeSpec.Builder type = TypeSpec.enumBuilder(name).addSuperinterface(implemented);
    for (Constant constant : constants) {
      TypeSpec.Builder body = TypeSpec.anonymousClassBuilder("");
      if (!constant.javadoc().isBlank()) {
        body.addJavadoc(JavaText.comment(constant.javadoc()));
      }
      type.addEnumConstant(constant.name(), body.build());
    }
    return type;
  }

  private static TypeSpec fieldsOf(
      ClassName name, ClassName type, ClassName owner, String part, List<Constant> run) {
    TypeSpec.Builder fields =
        TypeSpec.interfaceBuilder(name).addModifiers(Modifier.PUBLIC).addSuperinterface(owner);
    for (Constant constant : run) {
      FieldSpec.Builder field =
          FieldSpec.builder(type, constant.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
              .initializer("$L.$L", part, constant.name());
      if (!constant.javadoc().isBlank()) {
        field.addJavadoc(JavaText.comment(constant.javadoc()));
      }
      fields.addField(field.build());
    }
    return fields.build();
  }
}
