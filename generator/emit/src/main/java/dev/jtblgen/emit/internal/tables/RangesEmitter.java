package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.instruction.EncodedOperand;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes a constant for each operand that has formulas. The selector and the tables share it. */
final class RangesEmitter {
  private static final ClassName RANGE = RuntimeTypes.OPERAND_TYPE.peerClass("ImmediateRange");
  private static final ClassName CODE = RuntimeTypes.OPERAND_TYPE.peerClass("FieldCode");
  private static final ClassName LIST = RuntimeTypes.OPERAND_TYPE.peerClass("RegisterList");

  private RangesEmitter() {}

  static ClassName className(TargetTypes types) {
    return types.shared().named("Ranges");
  }

  static TypeSpec emit(List<Operand.Range> ranges, TargetTypes types) {
    TypeSpec.Builder type =
        Members.finalClass(className(types), "The values of the operands that have formulas.")
            .addMethod(Members.privateConstructor());
    for (Operand.Range range : ranges) {
      EncodedOperand operand = range.encoded().orElseThrow();
      type.addField(
          FieldSpec.builder(RANGE, operand.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
              .addJavadoc("A field of $L bits.\n", operand.width())
              .initializer("$>$>$L$<$<", range(range, operand, types))
              .build());
    }
    return type.build();
  }

  private static CodeBlock range(Operand.Range range, EncodedOperand operand, TargetTypes types) {
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "$T.of($L)",
                RANGE,
                JavaText.list(
                    Stream.of(range.least(), range.most(), range.multipleOf())
                        .map(JavaText::number)
                        .toList()));
    range.origin().ifPresent(it -> code.add(".from($L, $L)", it, operand.originAlignment()));
    operand.list().ifPresent(list -> code.add("\n.naming($L)", list(list, types)));
    code.add(
        "\n.heldAs($T.of($L, $L, Field -> $L)$>$>",
        CODE,
        operand.width(),
        operand.typeWidth(),
        java(operand.value().asNumber()));
    operand.encoding().ifPresent(it -> code.add("\n.encodedBy(Imm -> $L)", java(it.asNumber())));
    operand
        .condition()
        .ifPresent(it -> code.add("\n.validIf((Field, Imm) -> $L)", java(it.asTruth())));
    return code.add("$<$<)").build();
  }

  private static CodeBlock list(EncodedOperand.RegisterList list, TargetTypes types) {
    return CodeBlock.of(
        "new $T($T.$L, $L, $L, $L)",
        LIST,
        types.registerClass(),
        list.registerClass(),
        list.isWritten(),
        JavaText.list(
            Stream.of(list.open(), list.separator(), list.rangeMark(), list.close())
                .map(JavaText::string)
                .toList()),
        list.printsRanges());
  }

  private static CodeBlock java(String formula) {
    return Stream.of(formula.split("Numbers\\.", -1))
        .map(piece -> CodeBlock.of("$L", piece))
        .reduce((before, after) -> CodeBlock.of("$L$T.$L", before, RuntimeTypes.NUMBERS, after))
        .orElseThrow();
  }
}
