package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.board.BoardModel;
import dev.jtblgen.model.internal.board.BoardModel.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Writes the method {@code board} of a target's tables. */
final class BoardEmitter {
  private static final ClassName BOARD = ClassName.get("dev.jtblgen.mc.board", "Board");
  private static final ClassName REGION = BOARD.peerClass("MemoryRegion");
  private static final ClassName START_UP = BOARD.peerClass("StartUp");

  private final TargetTypes types;

  private BoardEmitter(TargetTypes types) {
    this.types = types;
  }

  static MethodSpec emit(BoardModel board, TargetTypes types) {
    return Members.override("board", RuntimeTypes.optionalOf(BOARD))
        .addStatement("return $T.of($L)", Optional.class, new BoardEmitter(types).board(board))
        .build();
  }

  private CodeBlock board(BoardModel board) {
    return CodeBlock.of(
        "new $T(\n/* regions= */ $L,\n/* devices= */ $L,\n/* codeSpace= */ $L,\n$L,\n$L,\n$L,\n$L)",
        BOARD,
        regions(board.regions().stream().filter(it -> it.kind() != Kind.DEVICE)),
        regions(board.regions().stream().filter(it -> it.kind() == Kind.DEVICE)),
        board.codeSpace(),
        JavaText.optionalOf(board.systemCalls(), this::systemCalls),
        ports(board.ports()),
        startUp(board.startUp()),
        clangFlags(board.clangTargets()));
  }

  private static CodeBlock regions(Stream<BoardModel.Region> regions) {
    return JavaText.listOf(
        regions.toList(),
        it ->
            make(
                REGION,
                JavaText.string(it.name()),
                JavaText.number(it.space()),
                address(it.origin()),
                address(it.size()),
                CodeBlock.of("$L", it.kind() != Kind.ROM),
                address(it.fileOrigin())));
  }

  private CodeBlock systemCalls(BoardModel.SystemCalls calls) {
    return make(
        BOARD.nestedClass("SystemCalls"),
        types.opcodeConstant(calls.call()),
        types.registerConstant(calls.number()),
        JavaText.listOf(calls.arguments(), types::registerConstant),
        types.registerConstant(calls.result()),
        JavaText.listOf(calls.exits(), it -> CodeBlock.of("$LL", it)),
        optional(calls.write()),
        optional(calls.read()),
        optional(calls.setThreadPointer()));
  }

  private static CodeBlock ports(BoardModel.Ports ports) {
    return make(
        BOARD.nestedClass("Ports"),
        optional(ports.output()),
        optional(ports.input()),
        optional(ports.exit()),
        status(ports.outputReady()),
        status(ports.inputReady()),
        status(ports.inputEnded()));
  }

  private static CodeBlock status(Optional<BoardModel.StatusBits> bits) {
    ClassName type = BOARD.nestedClass("StatusBits");
    return JavaText.optionalOf(
        bits, it -> make(type, address(it.address()), JavaText.number(it.mask())));
  }

  private CodeBlock startUp(BoardModel.StartUp start) {
    ClassName section = START_UP.nestedClass("FixedSection");
    return make(
        START_UP,
        JavaText.optionalOf(start.reset(), types::opcodeConstant),
        JavaText.optionalOf(start.halt(), types::opcodeConstant),
        JavaText.optionalOf(start.threadPointer(), types::registerConstant),
        JavaText.listOf(start.vectors(), this::vectorTable),
        JavaText.listOf(
            start.sections(),
            it -> make(section, JavaText.string(it.name()), address(it.address()))),
        JavaText.listOf(start.routines(), BoardEmitter::routines));
  }

  private static CodeBlock routines(BoardModel.AssemblyRoutines routines) {
    return make(
        START_UP.nestedClass("AssemblyRoutines"),
        JavaText.listOf(routines.symbols(), JavaText::string),
        JavaText.string(routines.text()));
  }

  private CodeBlock vectorTable(BoardModel.VectorTable table) {
    return make(
        START_UP.nestedClass("VectorTable"),
        address(table.address()),
        JavaText.listOf(table.symbols(), JavaText::string),
        JavaText.optionalOf(table.jump(), types::opcodeConstant));
  }

  private CodeBlock clangFlags(List<BoardModel.ClangTarget> targets) {
    CodeBlock.Builder choice = CodeBlock.builder();
    for (BoardModel.ClangTarget each : targets) {
      CodeBlock flags = JavaText.listOf(each.flags(), JavaText::string);
      if (each.features().isEmpty()) {
        return choice.add(flags).build();
      }
      CodeBlock test =
          each.features().stream()
              .map(it -> CodeBlock.of("subtarget.has($T.$L)", types.featureOf(it), it))
              .collect(CodeBlock.joining(" && "));
      choice.add("$L$W? $L$W: ", test, flags);
    }
    return choice.add("$T.of()", List.class).build();
  }

  private static CodeBlock make(ClassName type, CodeBlock... arguments) {
    return CodeBlock.of("new $T($L)", type, JavaText.list(List.of(arguments)));
  }

  private static CodeBlock address(long value) {
    return CodeBlock.of("$L", "0x%XL".formatted(value));
  }

  private static CodeBlock optional(OptionalLong value) {
    return value.isPresent()
        ? CodeBlock.of("$T.of($L)", OptionalLong.class, address(value.getAsLong()))
        : CodeBlock.of("$T.empty()", OptionalLong.class);
  }
}
