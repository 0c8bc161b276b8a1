package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.debug.DwarfInput.Malformed;
import java.util.ArrayList;
import java.util.List;

/** Runs the program of one unit of {@code .debug_line}. */
final class LineProgram {
  /** The addresses from {@code start} up to {@code end}. */
  record Range(long start, long end, SourceLine line) {}

  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;

  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;

  private final LineHeader header;
  private final List<List<Range>> sequences = new ArrayList<>();
  private List<Range> sequence = new ArrayList<>();
  private long address;
  private long file = 1;
  private long line = 1;
  private long column;
  private long rowAddress;
  private SourceLine row = new SourceLine("", 0, 0);

  private LineProgram(LineHeader header) {
    this.header = header;
  }

  /** The sequences that have ranges, each in the order of its addresses. */
  static List<List<Range>> run(LineHeader header, DwarfInput in) throws Malformed {
    LineProgram program = new LineProgram(header);
    while (in.remaining() > 0) {
      program.execute(in.unsignedByte(), in);
    }
    return program.sequences;
  }

  private void execute(int opcode, DwarfInput in) throws Malformed {
    if (opcode >= header.opcodeBase) {
      advanceAs(opcode);
      line += header.lineBase + (opcode - header.opcodeBase) % header.lineRange;
      addRow();
      return;
    }
    switch (opcode) {
      case EXTENDED -> extended(in.take(in.uleb128()));
      case COPY -> addRow();
      case ADVANCE_PC -> address += header.instructionLength * in.uleb128();
      case ADVANCE_LINE -> line += in.sleb128();
      case SET_FILE -> file = in.uleb128();
      case SET_COLUMN -> column = in.uleb128();
      case CONST_ADD_PC -> advanceAs(0xFF);
      case FIXED_ADVANCE_PC -> address += in.unsigned(2);
      default -> {
        for (int left = header.operandCount(opcode); left > 0; left--) {
          in.uleb128();
        }
      }
    }
  }

  private void advanceAs(int special) {
    address += (long) header.instructionLength * ((special - header.opcodeBase) / header.lineRange);
  }

  private void extended(DwarfInput in) throws Malformed {
    int opcode = in.unsignedByte();
    if (opcode == SET_ADDRESS) {
      address = in.unsigned(in.remaining());
    } else if (opcode == END_SEQUENCE) {
      line = 0;
      addRow();
      if (!sequence.isEmpty()) {
        sequences.add(sequence);
        sequence = new ArrayList<>();
      }
      address = 0;
      file = 1;
      line = 1;
      column = 0;
    }
  }

  /** A row ends the range of the row before it. Line 0 marks code that belongs to no line. */
  private void addRow() {
    if (row.line() > 0 && Long.compareUnsigned(rowAddress, address) < 0) {
      sequence.add(new Range(rowAddress, address, row));
    }
    rowAddress = address;
    row = new SourceLine(header.file(file), line, column);
  }
}
