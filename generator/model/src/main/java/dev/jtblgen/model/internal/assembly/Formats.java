package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Writes the syntax of an instruction or an alias as the runtime reads it. */
final class Formats {
  private static final Pattern NEEDLESS_BRACES =
      Pattern.compile("(\\$\\$)|(\\$)\\{(\\w+)\\}(?!\\w)");

  private Formats() {}

  /**
   * The syntax with its variant chosen and its escapes undone; empty if it has several lines.
   *
   * @param checksPrinters whether the assembler compares what it reads with what a hook prints
   * @param visitor is given each operand, and the hook that prints it if the runtime calls that
   */
  static String of(
      Instruction owner,
      AsmWriterModel.Syntax syntax,
      boolean checksPrinters,
      BiConsumer<OperandList.Group, Optional<HookCall>> visitor) {
    StringBuilder text = new StringBuilder();
    for (AsmWriterModel.Piece piece : syntax.pieces()) {
      if (piece instanceof AsmWriterModel.Piece.Text literal) {
        text.append(literal.text().replace("$", "$$"));
      } else if (piece instanceof AsmWriterModel.Piece.Operand reference
          && reference.operand() >= 0) {
        OperandList.Group group = owner.operands().find(reference.name()).orElseThrow();
        text.append("${").append(Encoding.nameOf(group, owner.operands()));
        if (piece instanceof AsmWriterModel.Piece.Hooked hooked
            && owner.record().isSubclassOf("InstAlias")) {
          visitor.accept(group, Optional.of(hooked.hook()));
          text.append(hooked.modifier().isEmpty() ? "" : ":" + hooked.modifier());
        } else if (piece instanceof AsmWriterModel.Piece.Hooked hooked
            && hooked.modifier().isEmpty()
            && checksPrinters) {
          visitor.accept(group, Optional.of(hooked.hook()));
        } else {
          visitor.accept(group, Optional.empty());
        }
        text.append('}');
      }
    }
    return text.indexOf("\n") >= 0 ? "" : NEEDLESS_BRACES.matcher(text).replaceAll("$1$2$3");
  }
}
