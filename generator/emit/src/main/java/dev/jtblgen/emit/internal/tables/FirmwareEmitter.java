package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.machine.FirmwareModel;
import java.util.Map;
import java.util.Optional;

/** Writes the statements that give a machine its inline assembly and its run time. */
final class FirmwareEmitter {
  private static final ClassName CONSTRAINT = TargetEmitter.MACHINE.peerClass("Constraint");

  private final TargetTypes types;
  private final CodeBlock.Builder code = CodeBlock.builder();

  private FirmwareEmitter(TargetTypes types) {
    this.types = types;
  }

  static CodeBlock emit(FirmwareModel model, TargetTypes types) {
    FirmwareEmitter emitter = new FirmwareEmitter(types);
    model.constraints().forEach(emitter::constraint);
    model.modifiers().forEach(emitter::modifier);
    model.runTime().ifPresent(emitter::runTime);
    return emitter.code.build();
  }

  private void constraint(String letters, FirmwareModel.Constraint constraint) {
    code.addStatement(
        "machine.constraint($L,$Wnew $T($L))",
        JavaText.string(letters),
        CONSTRAINT.nestedClass(constraint.getClass().getSimpleName()),
        argumentsOf(constraint));
  }

  private CodeBlock argumentsOf(FirmwareModel.Constraint constraint) {
    if (constraint instanceof FirmwareModel.InClass in) {
      return JavaText.constants(types.registerClass(), in.classes());
    }
    if (constraint instanceof FirmwareModel.Fixed fixed) {
      return JavaText.constants(types.register(), fixed.registers());
    }
    if (constraint instanceof FirmwareModel.LikeOperand like) {
      return JavaText.string(like.type());
    }
    if (constraint instanceof FirmwareModel.Memory memory) {
      return CodeBlock.of(
          "$L, $L, $L",
          JavaText.string(memory.spelling()),
          orNull(types.registerClass(), memory.base()),
          orNull(types.registerNames(), memory.names()));
    }
    return function(((FirmwareModel.Immediate) constraint).test());
  }

  private void modifier(String letter, FirmwareModel.Modifier modifier) {
    code.addStatement(
        "machine.modifier($L,$Wnew $T($L, $L,$W$L, $L, $L))",
        JavaText.string(letter),
        CONSTRAINT.peerClass("OperandModifier"),
        JavaText.list(modifier.texts().stream().map(JavaText::string).toList()),
        orNull(types.registerNames(), modifier.names()),
        function(modifier.value()),
        modifier.firstBit(),
        modifier.width());
  }

  private void runTime(FirmwareModel.RunTime runTime) {
    code.addStatement(
        "machine.runTime(new $T($L, $L, $L, $L, $L, $L))",
        CONSTRAINT.peerClass("RunTime"),
        JavaText.string(runTime.constructors()),
        JavaText.string(runTime.destructors()),
        runTime.listsRunBackward(),
        runTime.linkerSortsPriorities(),
        runTime.widestAtomicAccess(),
        runTime.usesSyncRoutines());
  }

  private CodeBlock function(String expression) {
    return CodeBlock.of("Imm -> $L", new UserCode(types).copy(expression.strip(), Map.of()));
  }

  private static CodeBlock orNull(ClassName type, Optional<String> constant) {
    return constant.map(it -> CodeBlock.of("$T.$L", type, it)).orElse(CodeBlock.of("null"));
  }
}
