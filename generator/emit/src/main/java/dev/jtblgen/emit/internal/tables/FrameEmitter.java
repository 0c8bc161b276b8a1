package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.machine.FrameModel;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Writes the statements that give a machine its frame layout and its interrupt handlers. */
final class FrameEmitter {
  private static final ClassName LAYOUT = TargetEmitter.MACHINE.peerClass("FrameLayout");
  private static final ClassName HANDLER = TargetEmitter.MACHINE.peerClass("InterruptHandler");

  private final TargetTypes types;

  private FrameEmitter(TargetTypes types) {
    this.types = types;
  }

  static CodeBlock emit(FrameModel frames, TargetTypes types) {
    FrameEmitter emitter = new FrameEmitter(types);
    CodeBlock.Builder code = CodeBlock.builder();
    frames.layout().ifPresent(it -> code.addStatement("machine.frame($L)", emitter.layout(it)));
    frames.handlers().forEach(it -> code.addStatement("machine.handler($L)", emitter.handler(it)));
    return code.build();
  }

  private CodeBlock layout(FrameModel.Layout layout) {
    return creation(
        LAYOUT,
        named("pushes", JavaText.listOf(layout.pushes(), this::push)),
        named("framePointer", JavaText.optionalOf(layout.framePointer(), types::registerConstant)),
        named("frameRecordOffset", optional(layout.frameRecordOffset())),
        named("stackBias", JavaText.number(layout.stackBias())),
        named("returnAddressBytes", optional(layout.returnAddressBytes())),
        named("hasBackChain", CodeBlock.of("$L", layout.hasBackChain())),
        named("pushFrame", JavaText.listOf(layout.pushFrame(), types::opcodeConstant)),
        named("linkSaveOffset", optional(layout.linkSaveOffset())));
  }

  private CodeBlock push(FrameModel.PushAndPop form) {
    return CodeBlock.of(
        "new $T($L)",
        LAYOUT.nestedClass("PushAndPop"),
        JavaText.list(
            List.of(
                types.opcodeConstant(form.push()),
                types.opcodeConstant(form.pop()),
                JavaText.optionalOf(form.programCounter(), types::registerConstant),
                types.opcodeConstant(form.popAndReturn()))));
  }

  private CodeBlock handler(FrameModel.Handler handler) {
    return creation(
        HANDLER,
        named("attribute", JavaText.string(handler.attribute())),
        named("kinds", JavaText.listOf(handler.kinds(), JavaText::string)),
        named("conventions", JavaText.listOf(handler.conventions(), JavaText::string)),
        named("entry", JavaText.optionalOf(handler.entry(), types::opcodeConstant)),
        named("exit", JavaText.optionalOf(handler.exit(), types::opcodeConstant)),
        named(
            "returnInstruction",
            JavaText.optionalOf(handler.returnInstruction(), types::opcodeConstant)),
        named("pushedBytes", optional(handler.pushedBytes())),
        named("kept", JavaText.listOf(handler.kept(), types::registerConstant)),
        named("saved", JavaText.listOf(handler.saved(), types::registerConstant)),
        named("vectorSection", JavaText.string(handler.vectorSection())));
  }

  private static CodeBlock creation(ClassName type, CodeBlock... arguments) {
    return CodeBlock.of("new $T(\n$L)", type, CodeBlock.join(List.of(arguments), ",\n"));
  }

  private static CodeBlock named(String name, CodeBlock value) {
    return CodeBlock.of("/* $L= */ $L", name, value);
  }

  private static CodeBlock optional(OptionalLong number) {
    return number.isPresent()
        ? CodeBlock.of("$T.of($L)", OptionalInt.class, number.getAsLong())
        : CodeBlock.of("$T.empty()", OptionalInt.class);
  }
}
