package dev.jtblgen.tools.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.Optional;
import java.util.function.Function;

/** Formats the lines that jmc prints, as llvm-mc does. Thread-safe. */
final class Listing {
  static final String MISSING_HOOK = "missing-hook";

  private static final int COMMENT_COLUMN = 40;
  private static final String PADDING = " ".repeat(COMMENT_COLUMN);
  private static final int TAB_WIDTH = 8;
  private static final byte[] NONE_UNKNOWN = {};
  private static final String DIGITS = "0123456789abcdef";

  private final Function<MachineInstruction, String> printer;
  private final Optional<String> comment;

  /** With a {@code comment} string, each instruction is followed by its bytes. */
  Listing(Function<MachineInstruction, String> printer, Optional<String> comment) {
    this.printer = printer;
    this.comment = comment;
  }

  static String cannotPrint(MachineInstruction instruction, MissingHookException missing) {
    return "cannot print " + instruction.opcode().name() + ": " + missing.getMessage();
  }

  void add(Program.Line line, Page page) {
    if (line instanceof Program.Code code) {
      byte[] bytes = code.bytes();
      try {
        add(code.instruction(), bytes, 0, bytes.length, code.unknownBits(), page.text());
      } catch (MissingHookException missing) {
        page.report(Diagnostic.error(MISSING_HOOK, cannotPrint(code.instruction(), missing)));
      }
    } else if (line instanceof Program.Label label) {
      page.text().append(label.name()).append(":\n");
    } else if (line instanceof Program.Directive directive) {
      page.text()
          .append('\t')
          .append((directive.name() + "\t" + directive.arguments()).strip())
          .append('\n');
    }
  }

  /** Adds nothing if it throws {@link MissingHookException}. */
  void add(MachineInstruction instruction, byte[] bytes, int start, int size, Page page) {
    add(instruction, bytes, start, size, NONE_UNKNOWN, page.text());
  }

  private void add(
      MachineInstruction instruction,
      byte[] bytes,
      int start,
      int size,
      byte[] unknown,
      StringBuilder text) {
    String printed = printer.apply(instruction);
    text.append('\t').append(printed);
    if (comment.isPresent()) {
      text.append(PADDING.substring(Math.min(COMMENT_COLUMN - 1, width(printed))));
      text.append(comment.get()).append(" encoding: [");
      for (int index = 0; index < size; index++) {
        if (index > 0) {
          text.append(',');
        }
        addByte(bytes[start + index], index < unknown.length ? unknown[index] : 0, text);
      }
      text.append(']');
    }
    text.append('\n');
  }

  /** The width of the last line. To llvm-mc, a tab that is at a tab stop has none. */
  private static int width(String printed) {
    int column = 0;
    for (int index = 0; index < printed.length(); index++) {
      char next = printed.charAt(index);
      column = next == '\t' ? (column + TAB_WIDTH - 1) & -TAB_WIDTH : next == '\n' ? 0 : column + 1;
    }
    return column;
  }

  private static void addByte(byte value, byte unknown, StringBuilder text) {
    if (unknown == 0) {
      text.append("0x")
          .append(DIGITS.charAt((value >> 4) & 0xF))
          .append(DIGITS.charAt(value & 0xF));
    } else if (unknown == -1) {
      text.append('A');
    } else {
      text.append("0b");
      for (int bit = 1 << (Byte.SIZE - 1); bit != 0; bit >>= 1) {
        text.append((unknown & bit) != 0 ? 'A' : (value & bit) != 0 ? '1' : '0');
      }
    }
  }
}
