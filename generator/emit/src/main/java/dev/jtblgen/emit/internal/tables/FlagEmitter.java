package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.machine.FlagModel;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the provider's method {@code flags}, which builds the machine's {@code FlagTable}. */
final class FlagEmitter {
  private static final ClassName TABLE = ClassName.get("dev.jtblgen.mc.machine", "FlagTable");

  private final TargetTypes types;
  private final MethodSpec.Builder method =
      MethodSpec.methodBuilder("flags")
          .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
          .returns(TABLE);

  private FlagEmitter(TargetTypes types) {
    this.types = types;
  }

  static MethodSpec emit(FlagModel model, TargetTypes types) {
    return new FlagEmitter(types).emit(model);
  }

  private MethodSpec emit(FlagModel model) {
    method.addStatement("$1T flags = new $1T()", TABLE.nestedClass("Builder"));
    model.flags().forEach((flag, status) -> add("flag", registers(List.of(flag, status))));
    for (FlagModel.Code code : model.codes()) {
      add("code", text(code.name()), JavaText.number(code.value()), registers(code.flags()));
    }
    model.opposites().forEach((code, other) -> add("opposite", text(code), text(other)));
    model.comparisons().forEach(this::comparison);
    if (!model.keeping().isEmpty()) {
      add("keeping", JavaText.rows(types.opcode(), model.keeping()));
    }
    if (!model.restoring().isEmpty()) {
      add("restoring", JavaText.rows(types.opcode(), model.restoring()));
    }
    for (FlagModel.Setting each : model.settings()) {
      add(
          "sets",
          opcodes(each.opcode()),
          text(each.comparison()),
          RuntimeTypes.valueType(each.type()),
          InstructionEmitter.source(each.left(), types),
          InstructionEmitter.source(each.right(), types));
    }
    model.twins().forEach((plain, twin) -> add("twin", opcodes(plain, twin)));
    model
        .predication()
        .ifPresent(
            it ->
                add(
                    "predication",
                    text(it.operand()),
                    JavaText.number(it.always()),
                    JavaText.number(it.limit())));
    return method.addStatement("return flags.build()").build();
  }

  private void comparison(FlagModel.Comparison comparison) {
    CodeBlock name = text(comparison.name());
    comparison
        .first()
        .ifPresentOrElse(
            first -> add("chainedComparison", name, text(first)), () -> add("comparison", name));
    comparison
        .meanings()
        .forEach(
            (relation, code) ->
                add(
                    "when",
                    name,
                    CodeBlock.of("$T.$L", RuntimeTypes.CONDITION, relation),
                    text(code)));
  }

  private static CodeBlock text(String text) {
    return JavaText.string(text);
  }

  private CodeBlock registers(List<String> names) {
    return JavaText.constants(types.register(), names);
  }

  private CodeBlock opcodes(String... names) {
    return JavaText.constants(types.opcode(), List.of(names));
  }

  private void add(String name, CodeBlock... arguments) {
    method.addStatement("flags.$L($L)", name, JavaText.list(List.of(arguments)));
  }
}
