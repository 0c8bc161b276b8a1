package dev.jtblgen.tools.internal;

import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;

/** The text that jmc prints, in the format of llvm-mc. */
final class Listing {
  private static final int COMMENT_COLUMN = 48;
  private static final int TAB_WIDTH = 8;

  private final StringBuilder text = new StringBuilder();
  private final Function<MachineInstruction, String> printer;
  private final Optional<String> comment;

  /** With a {@code comment} string, each instruction is followed by its bytes. */
  Listing(Function<MachineInstruction, String> printer, Optional<String> comment) {
    this.printer = printer;
    this.comment = comment;
  }

  void add(Program.Line line) {
    if (line instanceof Program.Label label) {
      text.append(label.name()).append(":\n");
    } else if (line instanceof Program.Directive directive) {
      text.append('\t')
          .append((directive.name() + "\t" + directive.arguments()).strip())
          .append('\n');
    } else if (line instanceof Program.Code code) {
      add(code.instruction(), code.bytes(), code.unknownBits());
    }
  }

  /** {@code unknown} may be shorter than {@code bytes}, if the rest are known. */
  void add(MachineInstruction instruction, byte[] bytes, byte[] unknown) {
    String printed = printer.apply(instruction);
    text.append('\t').append(printed);
    if (comment.isPresent()) {
      int column =
          printed
              .chars()
              .reduce(
                  TAB_WIDTH, (at, next) -> at + (next == '\t' ? TAB_WIDTH - at % TAB_WIDTH : 1));
      text.append(" ".repeat(Math.max(1, COMMENT_COLUMN - column))).append(comment.get());
      for (int index = 0; index < bytes.length; index++) {
        text.append(index == 0 ? " encoding: [" : ",");
        addByte(bytes[index], index < unknown.length ? unknown[index] : 0);
      }
      text.append(']');
    }
    text.append('\n');
  }

  private void addByte(byte value, byte unknown) {
    if (unknown == 0) {
      text.append("0x").append(HexFormat.of().toHexDigits(value));
    } else if (unknown == -1) {
      text.append('A');
    } else {
      text.append("0b");
      for (int bit = 1 << (Byte.SIZE - 1); bit != 0; bit >>= 1) {
        text.append((unknown & bit) != 0 ? 'A' : (value & bit) != 0 ? '1' : '0');
      }
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
