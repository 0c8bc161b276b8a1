package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.machine.FrameModel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;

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
        named("pushes", list(layout.pushes(), this::push)),
        named("framePointer", optional(layout.framePointer(), this::register)),
        named("frameRecordOffset", optional(layout.frameRecordOffset())),
        named("stackBias", JavaText.number(layout.stackBias())),
        named("returnAddressBytes", optional(layout.returnAddressBytes())),
        named("hasBackChain", CodeBlock.of("$L", layout.hasBackChain())),
        named("pushFrame", list(layout.pushFrame(), this::opcode)),
        named("linkSaveOffset", optional(layout.linkSaveOffset())));
  }

  private CodeBlock push(FrameModel.PushAndPop form) {
    return CodeBlock.of(
        "new $T($L)",
        LAYOUT.nestedClass("PushAndPop"),
        JavaText.list(
            List.of(
                opcode(form.push()),
                opcode(form.pop()),
                optional(form.programCounter(), this::register),
                opcode(form.popAndReturn()))));
  }

  private CodeBlock handler(FrameModel.Handler handler) {
    return creation(
        HANDLER,
        named("attribute", JavaText.string(handler.attribute())),
        named("kinds", list(handler.kinds(), JavaText::string)),
        named("conventions", list(handler.conventions(), JavaText::string)),
        named("entry", optional(handler.entry(), this::opcode)),
        named("exit", optional(handler.exit(), this::opcode)),
        named("returnInstruction", optional(handler.returnInstruction(), this::opcode)),
        named("pushedBytes", optional(handler.pushedBytes())),
        named("kept", list(handler.kept(), this::register)),
        named("saved", list(handler.saved(), this::register)),
        named("vectorSection", JavaText.string(handler.vectorSection())));
  }

  private static CodeBlock creation(ClassName type, CodeBlock... arguments) {
    return CodeBlock.of("new $T(\n$L)", type, CodeBlock.join(List.of(arguments), ",\n"));
  }

  private static CodeBlock named(String name, CodeBlock value) {
    return CodeBlock.of("/* $L= */ $L", name, value);
  }

  private static <T> CodeBlock list(List<T> items, Function<T, CodeBlock> each) {
    return CodeBlock.of("$T.of($L)", List.class, JavaText.list(items.stream().map(each).toList()));
  }

  private static CodeBlock optional(Optional<String> name, Function<String, CodeBlock> constant) {
    return name.map(it -> CodeBlock.of("$T.of($L)", Optional.class, constant.apply(it)))
        .orElse(CodeBlock.of("$T.empty()", Optional.class));
  }

  private static CodeBlock optional(OptionalLong number) {
    return number.isPresent()
        ? CodeBlock.of("$T.of($L)", OptionalInt.class, number.getAsLong())
        : CodeBlock.of("$T.empty()", OptionalInt.class);
  }

  private CodeBlock opcode(String name) {
    return CodeBlock.of("$T.$L", types.opcodeOf(name), name);
  }

  private CodeBlock register(String name) {
    return CodeBlock.of("$T.$L", types.register(), name);
  }
}
