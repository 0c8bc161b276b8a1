package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.machine.DebugModel;
import dev.jtblgen.model.internal.machine.FrameModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import javax.lang.model.element.Modifier;

/** Writes the methods of the tables that say what a debugger needs to know of a machine. */
final class DebugEmitter {
  private static final ClassName DEBUGGING = ClassName.get("dev.jtblgen.mc.debug", "Debugging");
  private static final ClassName FRAMES = DEBUGGING.peerClass("CallFrames");

  private final MachineModel machine;
  private final TargetTypes types;

  private DebugEmitter(MachineModel machine, TargetTypes types) {
    this.machine = machine;
    this.types = types;
  }

  static List<MethodSpec> emit(MachineModel machine, TargetTypes types) {
    DebugEmitter emitter = new DebugEmitter(machine, types);
    return List.of(emitter.debugging(), emitter.callFrames());
  }

  /**
   * The call that gives the assembler's table the call frame information of the target's tables.
   */
  static CodeBlock callFramesOf(TargetTypes types) {
    return CodeBlock.of("table.callFrames($T.callFrames())", types.named("Tables"));
  }

  private MethodSpec debugging() {
    DebugModel debug = machine.debugging();
    return Members.override("debugging", RuntimeTypes.optionalOf(DEBUGGING))
        .addStatement(
            "return $T.of(new $T(callFrames(),$W/* hasDirectives= */ $L,$W$L,$W$L))",
            Optional.class,
            DEBUGGING,
            debug.hasDirectives(),
            JavaText.string(debug.architecture()),
            lines(debug.features().stream().map(this::feature).toList()))
        .build();
  }

  private CodeBlock feature(DebugModel.Feature feature) {
    return CodeBlock.of(
        "new $T($L, $L)",
        DEBUGGING.nestedClass("Feature"),
        JavaText.string(feature.name()),
        lines(feature.registers().stream().map(this::view).toList()));
  }

  private CodeBlock view(DebugModel.View view) {
    List<CodeBlock> arguments =
        new ArrayList<>(List.of(JavaText.string(view.name()), JavaText.number(view.bits())));
    if (!view.isPc()) {
      arguments.add(JavaText.string(view.type()));
      view.parts().forEach(part -> arguments.add(types.registerConstant(part)));
    }
    return CodeBlock.of(
        "$T.$L($L)",
        DEBUGGING.nestedClass("View"),
        view.isPc() ? "pc" : "of",
        JavaText.list(arguments));
  }

  private static CodeBlock lines(List<CodeBlock> items) {
    return CodeBlock.of(
        "$T.of($L$L)", List.class, items.isEmpty() ? "" : "\n", CodeBlock.join(items, ",\n"));
  }

  private MethodSpec callFrames() {
    Optional<FrameModel.Layout> layout = machine.stack().frames().layout();
    Optional<String> link = machine.calls().linkRegister();
    OptionalLong column = machine.debugging().returnColumn();

    return MethodSpec.methodBuilder("callFrames")
        .addModifiers(Modifier.STATIC)
        .returns(FRAMES)
        .addStatement(
            """
            return new $T(
            /* stackPointer= */ $L,
            /* linkRegister= */ $T.$L,
            /* returnColumn= */ $T.$L,
            /* pointerBytes= */ $L,
            /* pushedBytes= */ $L,
            /* stackBias= */ $L,
            /* calleeSaved= */ $T.of($L),
            /* isKnownToGdb= */ $L)""",
            FRAMES,
            types.registerConstant(machine.stack().pointer()),
            Optional.class,
            link.map(it -> CodeBlock.of("of($L)", types.registerConstant(it)))
                .orElse(CodeBlock.of("empty()")),
            OptionalInt.class,
            column.isPresent() ? "of(" + column.getAsLong() + ")" : "empty()",
            machine.pointerBits() / Byte.SIZE,
            link.isPresent() ? 0 : machine.returnAddressBytes(),
            layout.map(it -> JavaText.number(it.stackBias())).orElse(JavaText.number(0)),
            List.class,
            JavaText.list(
                machine.calls().calleeSaved().stream().map(types::registerConstant).toList()),
            !machine.debugging().architecture().isEmpty())
        .build();
  }
}
