package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** Writes the feature enum, and the subtarget class with its table and typed accessors. */
public final class SubtargetEmitter {
  private static final int FEATURES_IN_A_METHOD = 250;
  private static final Pattern VALUE = Pattern.compile("(?<![.\\w])value\\b");

  private final TargetTypes types;
  private final UserCode userCode;

  private SubtargetEmitter(SubtargetModel model, TargetTypes types) {
    this.types = types;
    this.userCode = new UserCode(types, model, List.of());
  }

  public static List<TypeSpec> emit(SubtargetModel model, TargetTypes types) {
    List<TypeSpec> files =
        new ArrayList<>(
            Constants.types(
                types.feature(),
                RuntimeTypes.FEATURE,
                "The features of " + types.target() + ".",
                model.features().stream()
                    .map(
                        it -> new Constants.Constant(it.name(), it.key() + ": " + it.description()))
                    .toList()));
    files.addAll(new ModeEmitter(model, types).enumeration());
    files.add(new SubtargetEmitter(model, types).subtarget(model));
    return files;
  }

  private TypeSpec subtarget(SubtargetModel model) {
    TypeSpec.Builder type =
        Members.finalClass(
                types.subtarget(), "A processor of " + types.target() + " and its features.")
            .superclass(RuntimeTypes.SUBTARGET)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Selects a processor, then applies features such as \"+a,-b\".\n")
                    .addModifiers(Modifier.PUBLIC)
                    .addParameter(String.class, "processor")
                    .addParameter(String.class, "features")
                    .addStatement("super(TABLE, processor, features)")
                    .build());
    type.addMethods(new ModeEmitter(model, types).methods());
    model.attributes().forEach(attribute -> type.addMethods(accessor(attribute)));
    model.enumerations().forEach(enumeration -> type.addType(enumeration(enumeration)));
    List<Sharder.Entry> entries = new ArrayList<>();
    for (SubtargetModel.Feature feature : model.features()) {
      entries.add(
          entry(
              feature.name(),
              CodeBlock.of(
                  "feature($T.$L,$W$L,$W$L",
                  types.feature(),
                  feature.name(),
                  JavaText.string(feature.key()),
                  JavaText.string(feature.description())),
              feature.implies()));
    }
    Set<String> taken = new HashSet<>(entries.stream().map(Sharder.Entry::name).toList());
    for (SubtargetModel.Processor processor : model.processors()) {
      for (List<String> run :
          Runs.split(processor.features(), name -> name, name -> 1, FEATURES_IN_A_METHOD)) {
        entries.add(
            entry(
                Identifiers.claim(Identifiers.type(processor.name()), taken),
                CodeBlock.of("processor($L", JavaText.string(processor.name())),
                run));
      }
    }
    for (Attribute attribute : model.attributes()) {
      if (!attribute.key().isEmpty()) {
        entries.add(
            entry(
                Identifiers.claim(Identifiers.type(attribute.accessor()), taken),
                CodeBlock.of(
                    "number($L,$W$L",
                    JavaText.string(attribute.key()),
                    JavaText.string(attribute.description())),
                List.of()));
      }
    }
    Sharder.addTable(type, RuntimeTypes.FEATURE_TABLE, "Every feature and processor.", entries);
    return type.build();
  }

  private Sharder.Entry entry(String name, CodeBlock start, List<String> features) {
    return new Sharder.Entry(
        name,
        Sharder.statement(
            CodeBlock.of("table.$L$L)", start, JavaText.afterComma(types.feature(), features))),
        24 + 8 * features.size());
  }

  /** The accessor, and its helpers if a great many features set the attribute. */
  private List<MethodSpec> accessor(Attribute attribute) {
    TypeName type = typeOf(attribute.kind());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(attribute.accessor())
            .addJavadoc(JavaText.comment(attribute.description()))
            .addModifiers(Modifier.PUBLIC)
            .returns(type);
    attribute.index().ifPresent(index -> method.addParameter(typeOf(index), "index"));
    List<Setting> settings = attribute.settings();
    boolean isPlain = attribute.key().isEmpty() && attribute.formula().isEmpty();
    if (settings.isEmpty() && isPlain) {
      return List.of(method.addCode("return $L;\n", initialValue(attribute)).build());
    }
    List<List<Setting>> runs =
        Runs.split(settings, Setting::feature, each -> 1, FEATURES_IN_A_METHOD);
    if (runs.size() == 1
        && isPlain
        && attribute.kind() instanceof Kind.Truth
        && attribute.initial().equals("false")
        && attribute.initialByProcessor().isEmpty()
        && settings.stream().allMatch(setting -> setting.value().equals("true"))) {
      return List.of(
          method
              .addStatement(
                  "return $L",
                  CodeBlock.join(
                      settings.stream().map(it -> test(attribute, it)).toList(), "\n|| "))
              .build());
    }
    if (attribute.formula().isEmpty()
        || !settings.isEmpty()
        || !attribute.key().isEmpty()
        || VALUE.matcher(attribute.formula()).find()) {
      method.addCode("$T value = $L;\n", type, initialValue(attribute));
    }
    List<MethodSpec> methods = new ArrayList<>();
    for (List<Setting> run : runs) {
      if (runs.size() == 1) {
        apply(attribute, run, method);
      } else {
        String name = attribute.accessor() + Runs.label(runs, run, Setting::feature);
        MethodSpec.Builder helper =
            MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE)
                .returns(type)
                .addParameter(type, "value");
        attribute.index().ifPresent(index -> helper.addParameter(typeOf(index), "index"));
        apply(attribute, run, helper);
        methods.add(helper.addStatement("return value").build());
        method.addStatement(
            "value = $L(value$L)", name, attribute.index().isPresent() ? ", index" : "");
      }
    }
    if (!attribute.key().isEmpty()) {
      method.addStatement("value = number($L).orElse(value)", JavaText.string(attribute.key()));
    }
    String result = attribute.formula().isEmpty() ? "value" : attribute.formula();
    method.addCode(
        "return $L;\n", userCode.copy(result, Map.of("subtarget", CodeBlock.of("this"))));
    methods.add(0, method.build());
    return methods;
  }

  private void apply(Attribute attribute, List<Setting> settings, MethodSpec.Builder method) {
    for (Setting setting : settings) {
      CodeBlock value = literal(attribute.kind(), setting.value());
      if (attribute.kind() instanceof Kind.Numeric) {
        value = CodeBlock.of("$T.max(value, $L)", Math.class, value);
      } else if (attribute.kind() instanceof Kind.Enumerated) {
        value = CodeBlock.of("value.max($L)", value);
      }
      method.addStatement("if ($L) value = $L", test(attribute, setting), value);
    }
  }

  private CodeBlock test(Attribute attribute, Setting setting) {
    CodeBlock isOn = CodeBlock.of("has($T.$L)", types.feature(), setting.feature());
    return attribute
        .index()
        .map(index -> CodeBlock.of("index == $L && $L", literal(index, setting.index()), isOn))
        .orElse(isOn);
  }

  private CodeBlock initialValue(Attribute attribute) {
    CodeBlock initial = literal(attribute.kind(), attribute.initial());
    if (attribute.initialByProcessor().isEmpty()) {
      return initial;
    }
    CodeBlock.Builder code = CodeBlock.builder().add("switch (processor()) {\n").indent();
    attribute
        .initialByProcessor()
        .forEach(
            (processor, value) ->
                code.add(
                    "case $L -> $L;\n",
                    JavaText.string(processor),
                    literal(attribute.kind(), value)));
    return code.add("default -> $L;\n", initial).unindent().add("}").build();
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
    return kind instanceof Kind.Truth
        ? CodeBlock.of("$L", value)
        : JavaText.number(Long.parseLong(value));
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
                .build())
        .addMethod(
            MethodSpec.methodBuilder("max")
                .addModifiers(Modifier.PRIVATE)
                .returns(name)
                .addParameter(name, "other")
                .addStatement("return isAtLeast(other) ? this : other")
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
