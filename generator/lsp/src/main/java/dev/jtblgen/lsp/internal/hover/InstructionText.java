package dev.jtblgen.lsp.internal.hover;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.instruction.BitLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An instruction's syntax and bits. They are read from the record and not from the checked target,
 * so that they show at once, and also while the description has an error.
 */
final class InstructionText {
  private static final int WIDEST_ROW = 80;
  private static final int WIDEST_ENCODING = 1024;

  private InstructionText() {}

  /** Empty for a record that is no instruction. */
  static String syntax(Definition record) {
    return record.isSubclassOf("Instruction")
            && record.findValue("AsmString").orElse(null) instanceof Value.Text text
        ? text.text()
        : "";
  }

  /** Rows of bit numbers, each above a row of what those bits hold. */
  static Optional<String> layout(Definition record) {
    try {
      return Optional.of(record)
          .filter(it -> it.isSubclassOf("Instruction"))
          .flatMap(BitLayout::of)
          .filter(layout -> layout.bits().size() <= WIDEST_ENCODING)
          .map(InstructionText::draw);
    } catch (DiagnosticException notTheUsualInstruction) {
      return Optional.empty();
    }
  }

  private static String draw(BitLayout layout) {
    List<String> rows = new ArrayList<>();
    StringBuilder numbers = new StringBuilder();
    StringBuilder contents = new StringBuilder();
    for (BitLayout.Run run : layout.runs()) {
      String range = run.high() + (run.high() == run.low() ? "" : "-" + run.low());
      String content = run.kind().equals("unknown") ? "?" : run.text();
      int width = Math.max(range.length(), content.length()) + 2;
      if (!numbers.isEmpty() && numbers.length() + width > WIDEST_ROW) {
        rows.add(rowsOf(numbers, contents));
        numbers.setLength(0);
        contents.setLength(0);
      }
      numbers.append(range).append(" ".repeat(width - range.length()));
      contents.append(content).append(" ".repeat(width - content.length()));
    }
    rows.add(rowsOf(numbers, contents));
    return String.join("\n\n", rows);
  }

  private static String rowsOf(StringBuilder numbers, StringBuilder contents) {
    return numbers.toString().stripTrailing() + "\n" + contents.toString().stripTrailing();
  }
}
