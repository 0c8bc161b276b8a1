package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Enumeration;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** Writes the feature enum, and the subtarget class with its table and typed accessors. */
public final class SubtargetEmitter {
  private static final int FEATURES_IN_A_METHOD = 250;
  private static final int BYTES_FOR_A_ROW = 24;
  private static final Pattern VALUE = Pattern.compile("(?<![.\\w])value\\b");

  private final TargetTypes types;
  private final UserCode userCode;

  private final SubtargetModel model;
  private final SubtargetModel own;

  private SubtargetEmitter(SubtargetModel model, SubtargetModel own, TargetTypes types) {
    this.model = model;
    this.own = own;
    this.types = types;
    this.userCode = new UserCode(types, model, List.of());
  }

  /**
   * Writes the classes.
   *
   * @param own the part of the model that the stock classes lack; all of it if there are none
   * @param isStock whether extensions will have subclasses of the subtarget
   */
  public static List<TypeSpec> emit(
      SubtargetModel model, SubtargetModel own, boolean isStock, TargetTypes types) {
    List<TypeSpec> files =
        new ArrayList<>(
            Constants.types(
                types.feature(),
                RuntimeTypes.FEATURE,
                "The features of " + types.target() + ".",
                own.features().stream()
                    .map(
                        it -> new Constants.Constant(it.name(), it.key() + ": " + it.description()))
                    .toList()));
    files.addAll(new ModeEmitter(own, types).enumeration());
    files.add(new SubtargetEmitter(model, own, types).subtarget(isStock));
    return files;
  }

  private TypeSpec subtarget(boolean isStock) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(types.subtarget())
            .addJavadoc(JavaText.comment("A processor of " + types.target() + " and its features."))
            .addModifiers(Modifier.PUBLIC)
            .superclass(
                types.stock().isPresent() ? types.shared().subtarget() : RuntimeTypes.SUBTARGET)
            .addMethod(
                constructor(
                        "Selects a processor, then applies features such as \"+a,-b\".", List.of())
                    .addModifiers(Modifier.PUBLIC)
                    .addStatement("super(TABLE, processor, features)")
                    .build());
    if (isStock) {
      ParameterSpec table = ParameterSpec.builder(RuntimeTypes.FEATURE_TABLE, "table").build();
      type.addMethod(
          constructor("For an extension, whose table includes this one.", List.of(table))
              .addModifiers(Modifier.PROTECTED)
              .addStatement("super(table, processor, features)")
              .build());
    } else {
      type.addModifiers(Modifier.FINAL);
    }
    type.addMethods(new ModeEmitter(own, types).methods());
    own.attributes().forEach(attribute -> type.addMethod(accessor(attribute)));
    own.enumerations().forEach(enumeration -> type.addType(enumeration(enumeration)));
    byName(own.attributes()).ifPresent(type::addMethod);
    Sharder.addTable(
        types, type, RuntimeTypes.FEATURE_TABLE, "Every feature and processor.", rows());
    return type.build();
  }

  private static MethodSpec.Builder constructor(String javadoc, List<ParameterSpec> first) {
    return MethodSpec.constructorBuilder()
        .addJavadoc(JavaText.comment(javadoc))
        .addParameters(first)
        .addParameter(String.class, "processor")
        .addParameter(String.class, "features");
  }

  private List<Sharder.Entry> rows() {
    Set<String> taken = new HashSet<>();
    own.features().forEach(feature -> taken.add(feature.name()));
    List<Sharder.Entry> rows = new ArrayList<>();
    if (types.stock().isPresent()) {
      CodeBlock include = CodeBlock.of("table.include($T.TABLE)", types.shared().subtarget());
      rows.add(
          new Sharder.Entry(
              Identifiers.claim("Stock", taken), Sharder.statement(include), BYTES_FOR_A_ROW));
    }
    for (Attribute each : own.attributes()) {
      rows.add(declaration(each, Identifiers.claim(Identifiers.type(each.accessor()), taken)));
    }
    Map<String, List<CodeBlock>> settings = new HashMap<>();
    for (Attribute attribute : model.attributes()) {
      for (Setting each : attribute.settings()) {
        settings.put(each.feature(), List.of(setting(attribute, each)));
      }
    }
    for (SubtargetModel.Feature feature : own.features()) {
      CodeBlock start =
          CodeBlock.of(
              "feature($T.$L, $L, $L",
              types.feature(),
              feature.name(),
              JavaText.string(feature.key()),
              JavaText.string(feature.description()));
      rows.add(
          row(
              feature.name(),
              start,
              feature.implies(),
              settings.getOrDefault(feature.name(), List.of())));
    }
    for (SubtargetModel.Processor processor : own.processors()) {
      List<CodeBlock> values = valuesOf(processor.name(), model.attributes());
      for (List<String> run :
          Runs.split(processor.features(), name -> name, name -> 1, FEATURES_IN_A_METHOD)) {
        rows.add(
            row(
                Identifiers.claim(Identifiers.type(processor.name()), taken),
                CodeBlock.of("processor($L", JavaText.string(processor.name())),
                run,
                values));
        values = List.of();
      }
    }
    for (SubtargetModel.Triple triple : own.triples()) {
      CodeBlock start = CodeBlock.of("triple($L", JavaText.string(triple.pattern()));
      rows.add(row(Identifiers.claim("Triple", taken), start, triple.features(), List.of()));
    }
    return rows;
  }

  private Sharder.Entry declaration(Attribute attribute, String name) {
    CodeBlock.Builder code =
        CodeBlock.builder()
            .addStatement(
                "table.attribute($L, $L)",
                JavaText.string(attribute.name()),
                literal(attribute.kind(), attribute.initial()));
    if (!attribute.key().isEmpty()) {
      code.addStatement(
          "table.number($L,$W$L)",
          JavaText.string(attribute.key()),
          JavaText.string(attribute.description()));
    }
    return new Sharder.Entry(name, code.build(), BYTES_FOR_A_ROW);
  }

  private CodeBlock setting(Attribute attribute, Setting setting) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(JavaText.string(attribute.name())));
    attribute.index().ifPresent(index -> arguments.add(literal(index, setting.index())));
    arguments.add(literal(attribute.kind(), setting.value()));
    return CodeBlock.of("$Z.sets($L)", CodeBlock.join(arguments, ", "));
  }

  private List<CodeBlock> valuesOf(String processor, List<Attribute> attributes) {
    List<CodeBlock> values = new ArrayList<>();
    for (Attribute attribute : attributes) {
      String value = attribute.initialByProcessor().get(processor);
      if (value != null) {
        values.add(
            CodeBlock.of(
                "$Z.with($L, $L)",
                JavaText.string(attribute.name()),
                literal(attribute.kind(), value)));
      }
    }
    return values;
  }

  private Sharder.Entry row(
      String name, CodeBlock start, List<String> features, List<CodeBlock> values) {
    return new Sharder.Entry(
        name,
        Sharder.statement(
            CodeBlock.of(
                "table.$L$L)$L",
                start,
                JavaText.afterComma(types::featureOf, features),
                CodeBlock.join(values, ""))),
        BYTES_FOR_A_ROW + 8 * features.size() + 18 * values.size());
  }

  private static boolean isComputed(Attribute attribute) {
    return !attribute.key().isEmpty() || !attribute.formula().isEmpty();
  }

  private MethodSpec accessor(Attribute attribute) {
    TypeName type = typeOf(attribute.kind());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(attribute.accessor())
            .addJavadoc(JavaText.comment(attribute.description()))
            .addModifiers(Modifier.PUBLIC)
            .returns(type);
    attribute.index().ifPresent(index -> method.addParameter(typeOf(index), "index"));
    CodeBlock value =
        CodeBlock.of(
            "($T) value($L$L)",
            type,
            JavaText.string(attribute.name()),
            attribute.index().isPresent() ? ", index" : "");
    if (!attribute.key().isEmpty()) {
      value = CodeBlock.of("number($L).orElse($L)", JavaText.string(attribute.key()), value);
    }
    if (attribute.formula().isEmpty()) {
      return method.addStatement("return $L", value).build();
    }
    if (VALUE.matcher(attribute.formula()).find()) {
      method.addStatement("$T value = $L", type, value);
    }
    Map<String, CodeBlock> self = Map.of("subtarget", CodeBlock.of("this"));
    return method.addCode("return $L;\n", userCode.copy(attribute.formula(), self)).build();
  }

  /**
   * The method that finds the computed attributes by name. The feature table finds all the others.
   */
  private static Optional<MethodSpec> byName(List<Attribute> attributes) {
    List<Attribute> computed =
        attributes.stream().filter(each -> isComputed(each) && each.index().isEmpty()).toList();
    if (computed.isEmpty()) {
      return Optional.empty();
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("attribute")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .returns(Object.class)
            .addParameter(String.class, "name")
            .addCode("return switch (name) {\n$>");
    computed.forEach(
        each ->
            method.addStatement("case $L -> $L()", JavaText.string(each.name()), each.accessor()));
    return Optional.of(
        method.addStatement("default -> super.attribute(name)").addCode("$<};\n").build());
  }

  private TypeName typeOf(Kind kind) {
    if (kind instanceof Kind.Enumerated enumerated) {
      return types.subtarget().nestedClass(enumerated.enumeration());
    }
    if (kind instanceof Kind.Text) {
      return ClassName.get(String.class);
    }
    return kind instanceof Kind.Truth ? TypeName.BOOLEAN : TypeName.LONG;
  }

  private CodeBlock literal(Kind kind, String value) {
    if (kind instanceof Kind.Enumerated) {
      return CodeBlock.of("$T.$L", typeOf(kind), value);
    }
    if (kind instanceof Kind.Text) {
      return JavaText.string(value);
    }
    if (kind instanceof Kind.Truth) {
      return CodeBlock.of("$L", value);
    }
    // The table holds every number as a Long.
    return CodeBlock.of("$LL", JavaText.literal(Long.parseLong(value)).replace("L", ""));
  }

  private TypeSpec enumeration(Enumeration enumeration) {
    ClassName name = types.subtarget().nestedClass(enumeration.name());
    TypeSpec.Builder type =
        TypeSpec.enumBuilder(name).addModifiers(Modifier.PUBLIC).addJavadoc("Lowest first.\n");
    enumeration.constants().forEach(type::addEnumConstant);
    type.addMethod(
        MethodSpec.methodBuilder("isAtLeast")
            .addJavadoc("Whether this is {@code other} or higher.\n")
            .addModifiers(Modifier.PUBLIC)
            .returns(boolean.class)
            .addParameter(name, "other")
            .addStatement("return compareTo(other) >= 0")
            .build());
    if (!enumeration.spellings().isEmpty()) {
      MethodSpec.Builder spelling =
          MethodSpec.methodBuilder("spelling")
              .addJavadoc("How output spells the value.\n")
              .addModifiers(Modifier.PUBLIC)
              .returns(String.class)
              .addCode("return switch (this) {\n$>");
      for (int index = 0; index < enumeration.constants().size(); index++) {
        spelling.addStatement(
            "case $L -> $L",
            enumeration.constants().get(index),
            JavaText.string(enumeration.spellings().get(index)));
      }
      type.addMethod(spelling.addCode("$<};\n").build());
    }
    return type.build();
  }
}
