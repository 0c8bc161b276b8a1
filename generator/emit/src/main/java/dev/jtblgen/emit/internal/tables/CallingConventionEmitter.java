package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.call.CallModel.Action;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes a method for each calling convention, and a list for each callee-saved set. */
public final class CallingConventionEmitter {
  private static final ClassName PACKING = ClassName.get("dev.jtblgen.mc.call", "Packing");

  private final TargetTypes types;
  private final UserCode userCode;

  private CallingConventionEmitter(TargetTypes types, UserCode userCode) {
    this.types = types;
    this.userCode = userCode;
  }

  public static TypeSpec emit(CallModel model, TargetTypes types, UserCode userCode) {
    CallingConventionEmitter emitter = new CallingConventionEmitter(types, userCode);
    TypeSpec.Builder type =
        Members.finalClass(
            types.callingConventions(),
            "The calling conventions of "
                + types.target()
                + ". Each method is a CallingConvention.");
    for (CallModel.CalleeSaved saved : model.calleeSaved()) {
      type.addField(
          FieldSpec.builder(RuntimeTypes.listOf(RuntimeTypes.REGISTER), saved.name())
              .addJavadoc("Registers that a call keeps.\n")
              .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
              .initializer(types.registerList(saved.registers()))
              .build());
    }
    type.addMethod(Members.keepSubtargetAndHooks(type, types).build());
    for (CallModel.Convention convention : model.conventions()) {
      MethodSpec.Builder method =
          MethodSpec.methodBuilder(convention.name())
              .addJavadoc("Places the current argument, or returns false.\n")
              .addModifiers(Modifier.PUBLIC)
              .returns(boolean.class)
              .addParameter(RuntimeTypes.CALL_STATE, "call");
      convention.actions().forEach(action -> method.addCode(emitter.code(action)));
      type.addMethod(method.addStatement("return false").build());
    }
    if (!model.rules().isEmpty()) {
      type.addMethod(new CallRulesEmitter(types, userCode).emit(model.rules()));
    }
    return type.build();
  }

  private CodeBlock code(Action action) {
    if (action instanceof Action.IfType test) {
      return when(
          CodeBlock.of("call.hasType($L)", RuntimeTypes.valueTypes(test.types())), test.then());
    }
    if (action instanceof Action.IfCode test) {
      return when(userCode.copy(test.condition(), Map.of()), test.then());
    }
    if (action instanceof Action.PassAs change) {
      return CodeBlock.of("call.passAs($L);\n", RuntimeTypes.valueType(change.type()));
    }
    if (action instanceof Action.AlsoUseUp both) {
      return Sharder.statement(
          CodeBlock.of(
              "if ($L)$Wreturn call.alsoUseUp(() -> $L)",
              attempt(both.place()),
              attempt(both.shadow())));
    }
    return Sharder.statement(CodeBlock.of("if ($L) return true", attempt(action)));
  }

  private CodeBlock when(CodeBlock condition, Action then) {
    return CodeBlock.builder()
        .beginControlFlow("if ($L)", condition)
        .add(code(then))
        .endControlFlow()
        .build();
  }

  private CodeBlock attempt(Action action) {
    if (action instanceof Action.ToRegister to) {
      return CodeBlock.of(
          "call.assignToRegister($L)",
          to.shadows().isEmpty()
              ? JavaText.constants(types.register(), to.registers())
              : JavaText.list(
                  List.of(types.registerList(to.registers()), types.registerList(to.shadows()))));
    }
    if (action instanceof Action.ToConsecutive to) {
      return CodeBlock.of(
          "call.assignToConsecutive($L,$W$L,$W$L$L)",
          RuntimeTypes.valueType(to.type()),
          types.registerList(to.registers()),
          JavaText.number(to.roundTo()),
          JavaText.afterComma(PACKING, to.packing()));
    }
    if (action instanceof Action.ToStack to && !to.shadows().isEmpty()) {
      return CodeBlock.of(
          "call.assignToStack($L, $L, $L)",
          JavaText.number(to.size()),
          JavaText.number(to.alignment()),
          types.registerList(to.shadows()));
    }
    if (action instanceof Action.ToStack to) {
      return CodeBlock.of(
          to.byValue() ? "call.passByValue($L, $L)" : "call.assignToStack($L, $L)",
          JavaText.number(to.size()),
          JavaText.number(to.alignment()));
    }
    return action instanceof Action.Delegate delegate
        ? CodeBlock.of("$L(call)", delegate.convention())
        : CodeBlock.of("hooks.$L(call)", ((Action.Custom) action).hook());
  }
}
