package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.pattern.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the expression that builds the result of one pattern. */
final class ResultWriter {
  private final TargetTypes types;
  private final RuleClass owner;
  private final MatchWriter match;

  ResultWriter(TargetTypes types, RuleClass owner, MatchWriter match) {
    this.types = types;
    this.owner = owner;
    this.match = match;
  }

  CodeBlock expression(Result result) {
    if (result instanceof Result.Emit emit) {
      List<CodeBlock> arguments = new ArrayList<>();
      arguments.add(
          emit.isStandard()
              ? CodeBlock.of("$S", emit.opcode())
              : types.opcodeConstant(emit.opcode()));
      emit.inputs().forEach(input -> arguments.add(expression(input)));
      return CodeBlock.of(
          emit.isStandard() ? "$T.standard($L)" : "$T.instruction($L)",
          RuntimeTypes.SELECTION,
          JavaText.list(arguments));
    }
    if (result instanceof Result.Index index) {
      return CodeBlock.of(
          "$T.index($T.$L)", RuntimeTypes.SELECTION, types.subRegisterIndex(), index.name());
    }
    if (result instanceof Result.InClass in) {
      return CodeBlock.of(
          "$T.inClass($T.$L)", RuntimeTypes.SELECTION, types.registerClass(), in.name());
    }
    if (result instanceof Result.Relocated relocated) {
      return CodeBlock.of(
          "$T.relocated($T.$L, $L)",
          RuntimeTypes.SELECTION,
          types.relocations(),
          relocated.relocation(),
          expression(relocated.whole()));
    }
    if (result instanceof Result.Variable variable) {
      return match.variable(variable.name());
    }
    if (result instanceof Result.Part part) {
      return match.part(part.name(), part.index());
    }
    if (result instanceof Result.Register register) {
      return CodeBlock.of(
          "$T.register($T.$L)", RuntimeTypes.SELECTION, types.register(), register.name());
    }
    return CodeBlock.of("$T.immediate($L)", RuntimeTypes.SELECTION, number(result));
  }

  private CodeBlock number(Result result) {
    if (result instanceof Result.Transformed transformed) {
      return owner.evaluate(
          transformed.transform(), TypeName.LONG, match.variable(transformed.variable()));
    }
    if (result instanceof Result.Case constant) {
      return CodeBlock.of(
          "$T.$L.value()", types.enumeration(constant.enumeration()), constant.constant());
    }
    return result instanceof Result.Computed computed
        ? owner.userCode().copy(computed.expression(), Map.of("N", CodeBlock.of("root")))
        : JavaText.number(((Result.Literal) result).value());
  }
}
