package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

  /**
   * A cache of lines by instruction, since equal statements share one instruction object. Entries
   * are immutable, so threads may race for a slot.
   */
  private final @Nullable Formatted[] formatted = new Formatted[1 << 17];

  private static final class Formatted {
    final MachineInstruction instruction;
    final byte[] text;

    Formatted(MachineInstruction instruction, byte[] text) {
      this.instruction = instruction;
      this.text = text;
    }
  }

  /** With a {@code comment} string, each instruction is followed by its bytes. */
  Listing(Function<MachineInstruction, String> printer, Optional<String> comment) {
    this.printer = printer;
    this.comment = comment;
  }

  static String cannotPrint(MachineInstruction instruction, MissingHookException missing) {
    return "cannot print " + instruction.opcode().name() + ": " + missing.getMessage();
  }

  void add(Program.Line line, SourceFile source, Page page) {
    if (line instanceof Program.Code code) {
      try {
        byte[] text = line(code);
        page.add(text, 0, text.length);
      } catch (MissingHookException missing) {
        Span place = new Span(source, line.start(), line.start() + 1);
        page.report(
            Diagnostic.error(MISSING_HOOK, place, cannotPrint(code.instruction(), missing)));
      }
    } else if (line instanceof Program.Label label) {
      page.add(label.name() + ":\n");
    } else if (line instanceof Program.Directive directive) {
      page.add("\t" + (directive.name() + "\t" + directive.arguments()).strip() + "\n");
    }
  }

  @SuppressWarnings("ReferenceEquality") // Equal instructions that name a label differ in bytes.
  private byte[] line(Program.Code code) {
    MachineInstruction instruction = code.instruction();
    int slot = System.identityHashCode(instruction) & (formatted.length - 1);
    Formatted known = formatted[slot];
    if (known == null || known.instruction != instruction) {
      byte[] bytes = code.bytes();
      known =
          new Formatted(instruction, line(instruction, bytes, 0, bytes.length, code.unknownBits()));
      formatted[slot] = known;
    }
    return known.text;
  }

  /** The line of an instruction, in UTF-8. It may throw {@link MissingHookException}. */
  byte[] line(MachineInstruction instruction, byte[] bytes, int start, int size) {
    return line(instruction, bytes, start, size, NONE_UNKNOWN);
  }

  private byte[] line(
      MachineInstruction instruction, byte[] bytes, int start, int size, byte[] unknown) {
    String printed = printer.apply(instruction);
    StringBuilder text = new StringBuilder(comment.isPresent() ? 96 : printed.length() + 2);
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
    return text.append('\n').toString().getBytes(UTF_8);
  }

  /** A line that starts with a tab, and the blanks that lead to a comment. */
  static String padded(String line) {
    return line + PADDING.substring(Math.min(COMMENT_COLUMN - 1, width(line.substring(1))));
  }

  /**
   * The width of the last line. As in llvm-mc, a tab that is already at a tab stop has no width.
   */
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
