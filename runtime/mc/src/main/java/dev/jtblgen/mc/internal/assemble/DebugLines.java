package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.debug.DwarfOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code .loc}, and writes {@code .debug_line} with a sequence for each section of code. */
final class DebugLines {
  private static final long MOST_NUMBER = 0xFFFF_FFFFL;

  private static final int LINE_BASE = -5;
  private static final int LINE_RANGE = 14;
  private static final int OPCODE_BASE = 13;

  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int NEGATE_STMT = 6;
  private static final int SET_BASIC_BLOCK = 7;
  private static final int SET_PROLOGUE_END = 10;
  private static final int SET_EPILOGUE_BEGIN = 11;
  private static final int SET_ISA = 12;

  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;
  private static final int SET_DISCRIMINATOR = 4;

  /** One {@code .loc}, with the opcodes for those of its flags that hold only for this row. */
  private record Row(
      int statement,
      Symbol label,
      long file,
      long line,
      long column,
      boolean isStatement,
      DwarfOutput flags) {}

  final DebugFiles files = new DebugFiles();

  private final Map<Section, List<Row>> rows = new LinkedHashMap<>();
  private boolean isStatement = true;

  /** Reads {@code FILE LINE [COLUMN] [OPTION]...}. */
  void read(int statement, Unit unit, Cursor cursor) {
    int start = cursor.skip();
    long file = ExpressionParser.constant(unit, cursor, 0, Integer.MAX_VALUE);
    if (!files.has(file)) {
      throw new SourceError(start, cursor.at, "no .file has given the number " + file);
    }
    long line = number(unit, cursor);
    long column = Cursor.isDigit(cursor.peek()) ? number(unit, cursor) : 0;
    DwarfOutput flags = new DwarfOutput();
    while (!cursor.isAtEnd()) {
      option(unit, cursor, flags);
    }
    Symbol label = unit.place(new Symbol("."));
    rows.computeIfAbsent(unit.current, it -> new ArrayList<>())
        .add(new Row(statement, label, file, line, column, isStatement, flags));
  }

  private void option(Unit unit, Cursor cursor, DwarfOutput flags) {
    int start = cursor.skip();
    switch (cursor.word()) {
      case "basic_block" -> flags.bytes(SET_BASIC_BLOCK);
      case "prologue_end" -> flags.bytes(SET_PROLOGUE_END);
      case "epilogue_begin" -> flags.bytes(SET_EPILOGUE_BEGIN);
      case "is_stmt" -> isStatement = ExpressionParser.constant(unit, cursor, 0, 1) == 1;
      case "isa" -> flags.bytes(SET_ISA).uleb128(number(unit, cursor));
      case "discriminator" -> {
        byte[] value = new DwarfOutput().uleb128(number(unit, cursor)).toByteArray();
        flags.bytes(0, 1 + value.length, SET_DISCRIMINATOR).append(value);
      }
      case "view" ->
          throw new SourceError(start, cursor.at, "views of locations are not supported");
      default -> {
        cursor.at = start;
        throw cursor.expected("an option of .loc, such as prologue_end or is_stmt");
      }
    }
  }

  private static long number(Unit unit, Cursor cursor) {
    return ExpressionParser.constant(unit, cursor, 0, MOST_NUMBER);
  }

  void write(Unit unit, int addressBytes) {
    if (files.isEmpty()) {
      return;
    }
    DebugSection out = new DebugSection(unit, ".debug_line");
    out.measure(
        () -> {
          out.number(files.version(), Short.BYTES);
          if (files.version() == 5) {
            out.bytes().bytes(addressBytes, 0);
          }
          out.measure(() -> writeHeader(out));
          rows.forEach(
              (section, own) -> write(own, section.place(new Symbol(".")), out, addressBytes));
        });
  }

  private void writeHeader(DebugSection out) {
    // Addresses count bytes, an instruction is one operation, and a row starts a statement.
    out.bytes().bytes(1, 1, 1, LINE_BASE, LINE_RANGE, OPCODE_BASE);
    // How many operands each standard opcode has.
    out.bytes().bytes(0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1);
    files.write(out);
  }

  private static void write(List<Row> sequence, Symbol end, DebugSection out, int addressBytes) {
    Row last = new Row(0, sequence.get(0).label(), 1, 1, 0, true, new DwarfOutput());
    out.statement = sequence.get(0).statement();
    out.bytes().bytes(0, 1 + addressBytes, SET_ADDRESS);
    out.address(last.label(), addressBytes);
    for (Row row : sequence) {
      out.statement = row.statement();
      advance(last.label(), row.label(), out);
      writeRow(last, row, out.bytes());
      last = row;
    }
    advance(last.label(), end, out);
    out.bytes().bytes(0, 1, END_SEQUENCE);
  }

  private static void advance(Symbol from, Symbol to, DebugSection out) {
    if (!from.equals(to)) {
      out.bytes().bytes(ADVANCE_PC);
      out.distanceAsUleb128(from, to);
    }
  }

  private static void writeRow(Row last, Row row, DwarfOutput out) {
    if (row.file() != last.file()) {
      out.bytes(SET_FILE).uleb128(row.file());
    }
    if (row.column() != last.column()) {
      out.bytes(SET_COLUMN).uleb128(row.column());
    }
    if (row.isStatement() != last.isStatement()) {
      out.bytes(NEGATE_STMT);
    }
    out.append(row.flags().toByteArray());
    long lines = row.line() - last.line();
    if (lines >= LINE_BASE && lines < LINE_BASE + LINE_RANGE) {
      out.bytes(OPCODE_BASE + (int) lines - LINE_BASE);
    } else {
      out.bytes(ADVANCE_LINE).sleb128(lines).bytes(COPY);
    }
  }
}
