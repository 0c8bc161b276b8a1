package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import java.util.ArrayList;
import java.util.List;

/** Writes the uses of hooks, and the parameters that their template arguments become. */
final class HookCalls {
  private HookCalls() {}

  /** The arguments of a call, each after a comma. */
  static CodeBlock arguments(HookCall call, TargetTypes types) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (HookCall.Argument each : call.arguments()) {
      code.add(
          ", $L",
          switch (each.type()) {
            case INT, LONG -> JavaText.number(Long.parseLong(each.text()));
            case BOOLEAN -> CodeBlock.of("$L", each.text());
            case CHAR -> CodeBlock.of("'$L'", each.text());
            case REGISTER -> types.registerConstant(each.text());
            case REGISTER_CLASS -> CodeBlock.of("$T.$L", types.registerClass(), each.text());
            case WORD -> JavaText.string(each.text());
          });
    }
    return code.build();
  }

  /** The hook as a function of its usual parameters. */
  static CodeBlock function(Hook.Kind kind, HookCall call, TargetTypes types) {
    if (call.arguments().isEmpty()) {
      return CodeBlock.of("hooks::$L", call.name());
    }
    String usual = HooksEmitter.usualParameters(kind);
    String all = usual + arguments(call, types);
    return usual.isEmpty()
        ? CodeBlock.of("() -> hooks.$L($L)", call.name(), all.substring(", ".length()))
        : CodeBlock.of(
            "$L -> hooks.$L($L$L)",
            usual.contains(",") ? "(" + usual + ")" : usual,
            call.name(),
            usual,
            arguments(call, types));
  }

  static List<ParameterSpec> parameters(List<HookCall.Type> all) {
    List<ParameterSpec> parameters = new ArrayList<>();
    for (HookCall.Type each : all) {
      TypeName type =
          switch (each) {
            case INT -> TypeName.INT;
            case LONG -> TypeName.LONG;
            case BOOLEAN -> TypeName.BOOLEAN;
            case CHAR -> TypeName.CHAR;
            case REGISTER -> RuntimeTypes.REGISTER;
            case REGISTER_CLASS -> RuntimeTypes.REGISTER_CLASS;
            case WORD -> ClassName.get(String.class);
          };
      String name = all.size() == 1 ? "argument" : "argument" + (parameters.size() + 1);
      parameters.add(ParameterSpec.builder(type, name).build());
    }
    return parameters;
  }
}
