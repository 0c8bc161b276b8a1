package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.call.CallRulesModel;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the method that gives a machine's further conventions, and its library's properties. */
final class CallRulesEmitter {
  private static final ClassName RULES = ClassName.get("dev.jtblgen.mc.machine", "CallRules");
  private static final ClassName CONVENTION = ClassName.get("dev.jtblgen.mc.call", "Convention");

  private final TargetTypes types;
  private final UserCode userCode;
  private final MethodSpec.Builder method = MethodSpec.methodBuilder("rules");

  CallRulesEmitter(TargetTypes types, UserCode userCode) {
    this.types = types;
    this.userCode = userCode;
  }

  MethodSpec emit(CallRulesModel rules) {
    method
        .addJavadoc("The conventions of this subtarget, and the properties of its library.\n")
        .addModifiers(Modifier.PUBLIC)
        .returns(RULES)
        .addStatement("$1T rules = new $1T()", RULES.nestedClass("Builder"));
    rules.conventions().forEach(this::convention);
    rules.routines().forEach(this::routine);
    rules.library().ifPresent(this::library);
    return method.addStatement("return rules.build()").build();
  }

  private void convention(CallRulesModel.Convention convention) {
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "new $T(this::$L,$Wthis::$L,$W$L)",
                CONVENTION.nestedClass("Builder"),
                convention.arguments(),
                convention.results(),
                types.registerList(convention.calleeSaved()));
    strings(code, "names", convention.names());
    strings(code, "abis", convention.abis());
    strings(code, "routines", convention.routines());
    CallRulesModel.Stack stack = convention.stack();
    if (stack.linkageArea() + stack.homeArea() > 0) {
      code.add("$Z.areas($L, $L)", stack.linkageArea(), stack.homeArea());
    }
    code.add(stack.calleePops() ? "$Z.calleePops()" : "");
    code.add(stack.calleePopsResultPointer() ? "$Z.calleePopsResultPointer()" : "");
    convention
        .resultPointer()
        .ifPresent(it -> code.add("$Z.resultPointer($T.$L)", types.register(), it));
    convention
        .conditions()
        .forEach(each -> method.beginControlFlow("if ($L)", userCode.copy(each, Map.of())));
    method.addStatement("rules.convention($Z$L)", code.build());
    convention.conditions().forEach(each -> method.endControlFlow());
  }

  private static void strings(CodeBlock.Builder code, String setter, List<String> values) {
    if (!values.isEmpty()) {
      code.add("$Z.$L($L)", setter, JavaText.list(values.stream().map(JavaText::string).toList()));
    }
  }

  private void routine(CallRulesModel.Routine routine) {
    List<CodeBlock> arguments =
        new ArrayList<>(
            List.of(
                JavaText.string(routine.name()),
                CodeBlock.of("$T.$L", RuntimeTypes.OPERATION, Identifiers.of(routine.operation())),
                types.registerList(routine.inputs()),
                types.registerList(routine.outputs())));
    routine.clobbers().map(types::registerList).ifPresent(arguments::add);
    method.addStatement("rules.routine($L)", JavaText.list(arguments));
  }

  private void library(CallRulesModel.Library library) {
    library
        .comparisonResult()
        .map(RuntimeTypes::valueType)
        .ifPresent(it -> method.addStatement("rules.comparisonResult($L)", it));
    method.addStatement(
        "rules.math($L, $L)",
        library.hasMath(),
        RuntimeTypes.valueTypes(List.of(library.doubleType(), library.longDoubleType())));
    library
        .longestInlineCopy()
        .ifPresent(it -> method.addStatement("rules.longestInlineCopy($L)", it));
  }
}
