package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.ArrayList;
import java.util.List;

/** Writes the enum of hardware modes, and the methods of the subtarget that depend on them. */
final class ModeEmitter {
  private final SubtargetModel model;
  private final TargetTypes types;

  ModeEmitter(SubtargetModel model, TargetTypes types) {
    this.model = model;
    this.types = types;
  }

  List<TypeSpec> enumeration() {
    return model.modes().isEmpty()
        ? List.of()
        : Constants.types(
            types.hardwareMode(),
            RuntimeTypes.HARDWARE_MODE,
            "The hardware modes of " + types.target() + ", other than the default one.",
            Constants.undocumented(model.modes().stream().map(SubtargetModel.Mode::name).toList()));
  }

  List<MethodSpec> methods() {
    List<MethodSpec> methods = new ArrayList<>();
    if (!model.modes().isEmpty()) {
      methods.add(modes());
    }
    if (!model.chosenTypes().isEmpty()) {
      methods.add(resolve());
    }
    return methods;
  }

  private MethodSpec modes() {
    TypeName list = RuntimeTypes.listOf(RuntimeTypes.HARDWARE_MODE);
    MethodSpec.Builder method =
        Members.override("modes", list)
            .addStatement("$T modes = new $T<>()", list, ArrayList.class);
    for (SubtargetModel.Mode mode : model.modes()) {
      method.addStatement(
          "if ($L) modes.add($T.$L)", test(mode.condition()), types.hardwareMode(), mode.name());
    }
    return method.addStatement("return $T.copyOf(modes)", List.class).build();
  }

  private CodeBlock test(SubtargetModel.Condition condition) {
    if (condition instanceof SubtargetModel.Condition.Has has) {
      return CodeBlock.of("has($T.$L)", types.feature(), has.feature());
    }
    if (condition instanceof SubtargetModel.Condition.Not not) {
      return CodeBlock.of("!$L", test(not.condition()));
    }
    return condition instanceof SubtargetModel.Condition.AllOf all
        ? join(all.conditions(), "&&", true)
        : join(((SubtargetModel.Condition.AnyOf) condition).conditions(), "||", false);
  }

  private CodeBlock join(List<SubtargetModel.Condition> parts, String operator, boolean ifEmpty) {
    if (parts.size() < 2) {
      return parts.isEmpty() ? CodeBlock.of("$L", ifEmpty) : test(parts.get(0));
    }
    return parts.stream()
        .map(this::test)
        .collect(CodeBlock.joining("$W" + operator + " ", "(", ")"));
  }

  private MethodSpec resolve() {
    MethodSpec.Builder method =
        Members.override("resolve", RuntimeTypes.VALUE_TYPE)
            .addParameter(RuntimeTypes.VALUE_TYPE, "type")
            .beginControlFlow("switch (type.toString())");
    for (SubtargetModel.ChosenType type : model.chosenTypes()) {
      CodeBlock.Builder choice = CodeBlock.builder();
      type.byMode()
          .forEach(
              (mode, chosen) -> {
                if (!mode.equals(HardwareModes.DEFAULT)) {
                  choice.add(
                      "modes().contains($T.$L) ? $L$W: ",
                      types.hardwareMode(),
                      mode,
                      RuntimeTypes.valueType(chosen));
                }
              });
      String usual = type.byMode().get(HardwareModes.DEFAULT);
      choice.add(usual == null ? CodeBlock.of("type") : RuntimeTypes.valueType(usual));
      method.addStatement("case $L: return $L", JavaText.string(type.name()), choice.build());
    }
    return method.addStatement("default: return type").endControlFlow().build();
  }
}
