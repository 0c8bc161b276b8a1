package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** Writes the enum of a target's features, registers or opcodes. */
public final class Constants {
  /** javac can compile an enum of about 4,100 constants. */
  private static final int MOST_IN_ONE_ENUM = 3_000;

  /** A part is initialized as a whole, when one of its constants is first used. */
  private static final int MOST_IN_A_PART = 900;

  /** The time that the JVM takes to initialize a part grows with the square of its size. */
  private static final int MOST_IN_A_LAZY_PART = 300;

  /** A line that declares a constant of an enum, or of a part. */
  private static final Pattern CONSTANT =
      Pattern.compile("  \\w+(\\(.*\\)[,;]|[,;]?)|    [\\w.]+ \\w+ = PART_*\\.add\\(.*");

  /** A constant; {@code javadoc} is plain text, and may be empty. */
  public record Constant(String name, String javadoc) {}

  private Constants() {}

  /** Whether the constants are in parts, and not in one enum. */
  public static boolean isSplit(int count, boolean isLazy) {
    return count > (isLazy ? 0 : MOST_IN_ONE_ENUM);
  }

  public static List<Constant> undocumented(List<String> names) {
    return names.stream().map(name -> new Constant(name, "")).toList();
  }

  /**
   * One enum; or, if there are too many constants, an interface of that name that inherits them
   * from several parts. Users' code reads the same either way, except in a switch.
   */
  public static List<TypeSpec> types(
      ClassName name, ClassName implemented, String javadoc, List<Constant> constants) {
    return types(name, implemented, javadoc, constants, Set.of(), false);
  }

  /**
   * One enum or several parts. The parts that have only {@code seldomUsed} constants come last, so
   * that the JVM finds the other constants sooner.
   *
   * @param isLazy whether to make parts even of a few constants
   */
  public static List<TypeSpec> types(
      ClassName name,
      ClassName implemented,
      String javadoc,
      List<Constant> constants,
      Set<String> seldomUsed,
      boolean isLazy) {
    if (!isSplit(constants.size(), isLazy)) {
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
    int most = isLazy ? MOST_IN_A_LAZY_PART : MOST_IN_A_PART;
    List<List<Constant>> runs = Runs.split(constants, Constant::name, each -> 1, most);
    // No line of a constant names its part. So when a part is cut in two, only headings are added.
    String part =
        Identifiers.claim("PART", new HashSet<>(constants.stream().map(Constant::name).toList()));
    ClassName partType = holder.nestedClass("Part");
    // The JVM links a field by searching the interfaces in order, a field at a time.
    List<ClassName> last = new ArrayList<>();
    for (List<Constant> run : runs) {
      ClassName fields = holder.nestedClass(Runs.label(runs, run, Constant::name));
      parts.addType(fieldsOf(fields, name, partType, part, run));
      if (run.stream().allMatch(each -> seldomUsed.contains(each.name()))) {
        last.add(fields);
      } else {
        whole.addSuperinterface(fields);
      }
      gather.addStatement("all.addAll($T.$L.constants)", fields, part);
    }
    parts.addMethod(
        MethodSpec.methodBuilder("values")
            .addModifiers(Modifier.STATIC)
            .returns(ArrayTypeName.of(name))
            .addStatement("$T all = new $T<>()", RuntimeTypes.listOf(name), ArrayList.class)
            .addCode(gather.build())
            .addStatement("return all.toArray(new $T[0])", name)
            .build());
    whole
        .addSuperinterfaces(last)
        .addMethod(
            MethodSpec.methodBuilder("values")
                .addJavadoc("Every constant, in name order.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(ArrayTypeName.of(name))
                .addStatement("return $T.values()", holder)
                .build());
    ClassName constantType = holder.nestedClass("Constant");
    parts.addType(partClass(partType, constantType, name));
    return List.of(whole.build(), parts.addType(constantClass(constantType, name)).build());
  }

  /** Makes the constants of one part, and keeps them in order. */
  private static TypeSpec partClass(ClassName part, ClassName constant, ClassName type) {
    return TypeSpec.classBuilder(part)
        .addJavadoc(
            "Makes the constants of one part. An interface can have no private field to hold one.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addMethod(Members.privateConstructor())
        .addField(
            FieldSpec.builder(
                    RuntimeTypes.listOf(type), "constants", Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T<>()", ArrayList.class)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("add")
                .returns(type)
                .addParameter(String.class, "name")
                .addStatement("$T constant = new $T(name)", type, constant)
                .addStatement("constants.add(constant)")
                .addStatement("return constant")
                .build())
        .build();
  }

  private static TypeSpec constantClass(ClassName constant, ClassName type) {
    TypeSpec.Builder result =
        TypeSpec.classBuilder(constant)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addSuperinterface(type);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    ClassName string = ClassName.get(String.class);
    Members.keep(result, constructor, string, "name");
    return result
        .addMethod(constructor.build())
        .addMethod(Members.override("name", string).addStatement("return this.name").build())
        .addMethod(Members.override("toString", string).addStatement("return this.name").build())
        .build();
  }

  /** Whether {@code type} is an enum, or holds the parts of one. */
  public static boolean holdsConstants(TypeSpec type) {
    return type.kind() == TypeSpec.Kind.ENUM
        || (type.kind() == TypeSpec.Kind.CLASS && String.valueOf(type.name()).endsWith("Parts"));
  }

  /**
   * The source of a type that {@link #holdsConstants}, with each constant and its comment in one
   * line. JavaPoet gives them at least five.
   */
  public static String compact(String source) {
    List<String> lines = new ArrayList<>();
    StringBuilder comment = new StringBuilder();
    boolean followsConstant = false;
    boolean hasGap = false;
    for (String line : source.lines().toList()) {
      String text = line.strip();
      if (text.isEmpty()) {
        hasGap = true;
      } else if (text.startsWith("/**") || text.startsWith("*")) {
        comment.append(line).append('\n');
      } else {
        boolean isConstant = CONSTANT.matcher(line).matches();
        if (hasGap && !(isConstant && followsConstant)) {
          lines.add("");
        }
        lines.add(isConstant ? inOneLine(comment.toString(), line) : comment + line);
        comment.setLength(0);
        followsConstant = isConstant;
        hasGap = false;
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private static String inOneLine(String comment, String line) {
    if (comment.isEmpty()) {
      return line;
    }
    List<String> lines = comment.lines().toList();
    StringBuilder joined = new StringBuilder(lines.get(0));
    lines.subList(1, lines.size() - 1).forEach(each -> joined.append(each.strip().substring(1)));
    return joined + " */ " + line.strip();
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
      ClassName name, ClassName type, ClassName partType, String part, List<Constant> run) {
    TypeSpec.Builder fields = TypeSpec.interfaceBuilder(name).addModifiers(Modifier.PUBLIC);
    fields.addField(
        FieldSpec.builder(partType, part, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .initializer("new $T()", partType)
            .build());
    for (Constant constant : run) {
      FieldSpec.Builder field =
          FieldSpec.builder(type, constant.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
              .initializer("$L.add(\"$L\")", part, constant.name());
      if (!constant.javadoc().isBlank()) {
        field.addJavadoc(JavaText.comment(constant.javadoc()));
      }
      fields.addField(field.build());
    }
    return fields.build();
  }
}
