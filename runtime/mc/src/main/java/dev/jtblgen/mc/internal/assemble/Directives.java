package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.object.ElfSymbol;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Carries out the directives of a source. */
final class Directives {
  /** The names that are suggested for a misspelt directive. */
  static final Set<String> NAMES =
      Set.of(
          (".2byte .4byte .8byte .align .ascii .asciz .balign .bss .byte .comm .data .equ .extern .fill"
                  + " .global .globl .half .local .long .ltorg .org .p2align .quad .rodata .section .set"
                  + " .short .size .space .string .text .type .weak .word .zero"
                  + " .else .elseif .endif .endm .endr .error .exitm .ifdef .ifndef .incbin .include .irp .macro .rept")
              .split(" "));

  /** The directives that may follow the last instruction of a function; see {@link Item.End}. */
  private static final Set<String> BETWEEN_FUNCTIONS =
      Set.of(".globl", ".global", ".section", ".size", ".text", ".type", ".weak");

  private static final int LARGEST_ALIGNMENT_POWER = 24;

  private final Unit unit;
  private final Deque<Section> pushed = new ArrayDeque<>();
  private final Options options;
  private final SymbolDirectives symbols;

  /** The section that {@code .previous} goes back to. */
  private Section previous;

  Directives(Unit unit) {
    this.unit = unit;
    this.options = new Options(unit);
    this.symbols = new SymbolDirectives(unit);
    this.previous = unit.current;
  }

  /** Whether the statement at the cursor could be a directive. The cursor stays. */
  static boolean mayStart(Unit unit, Cursor cursor) {
    Map<String, String> own = unit.table.dialect.directives();
    return cursor.peek() == '.'
        || (!own.isEmpty()
            && own.containsKey(cursor.from(cursor.at).name().toLowerCase(Locale.ROOT)));
  }

  /** Reads the arguments and acts on them, or returns false if there is no such directive. */
  boolean run(String written, int start, Cursor cursor) {
    if (!written.startsWith(".") && unit.table.dialect.directives().isEmpty()) {
      return false;
    }
    String lower = written.toLowerCase(Locale.ROOT);
    String name = unit.table.dialect.directives().getOrDefault(lower, lower);
    if (BETWEEN_FUNCTIONS.contains(name)) {
      unit.add(new Item.End());
    }
    switch (name) {
      case ".text", ".data", ".bss", ".rodata" -> enter(name, cursor);
      case ".section" -> enter(SectionHeader.read(unit, cursor));
      case ".previous" -> enter(previous);
      case ".pushsection" -> {
        pushed.push(previous);
        pushed.push(unit.current);
        enter(SectionHeader.read(unit, cursor));
      }
      case ".popsection" -> {
        if (pushed.isEmpty()) {
          throw new SourceError(start, cursor.at, "there is no .pushsection before this");
        }
        unit.current = pushed.pop();
        previous = pushed.pop();
      }
      case ".byte" -> data(cursor, 1);
      case ".2byte", ".short", ".half", ".hword" -> data(cursor, 2);
      case ".4byte", ".long", ".int" -> data(cursor, 4);
      case ".8byte", ".quad", ".dword" -> data(cursor, 8);
      case ".word" -> data(cursor, unit.table.dialect.wordBytes());
      case ".float", ".single" -> floats(cursor, Float.BYTES);
      case ".double" -> floats(cursor, Double.BYTES);
      case ".uleb128" -> variableData(cursor, false);
      case ".sleb128" -> variableData(cursor, true);
      case ".ascii" -> strings(cursor, "");
      case ".asciz", ".string" -> strings(cursor, "\0");
      case ".zero", ".space", ".skip" -> fill(cursor, Item.Fill.Kind.COUNT);
      case ".fill" -> repeat(cursor);
      case ".ltorg", ".pool" -> unit.pools.flush();
      case ".org" -> fill(cursor, Item.Fill.Kind.OFFSET);
      case ".align", ".p2align" -> align(cursor, true);
      case ".balign" -> align(cursor, false);
      case ".set", ".equ", ".equiv" -> {
        int from = cursor.skip();
        Symbol symbol = symbol(cursor);
        int end = cursor.at;
        if (cursor.isAtEnd()) {
          throw new SourceError(
              from, end, "expected a name and a value; the assembler has no modes to set");
        }
        if (name.equals(".equiv") && symbol.isDefined()) {
          throw new SourceError(
              from, end, "'" + Cursor.decode(symbol.name) + "' is already defined");
        }
        cursor.expect(",");
        assign(symbol.name, from, end, cursor);
      }
      case ".option" -> options.option(cursor);
      case ".attribute" -> options.attribute(cursor);
      case ".comm", ".lcomm" -> common(cursor, name.equals(".lcomm"));
      default -> {
        return symbols.run(name, cursor) || unit.debug.read(name, start, cursor);
      }
    }
    return true;
  }

  void assign(String name, int start, int end, Cursor cursor) {
    if (name.equals(".")) {
      fill(cursor, Item.Fill.Kind.OFFSET);
    } else {
      unit.defineVariable(name, withoutRelativePart(cursor), start, end);
    }
  }

  /** Reads an expression outside an instruction, where a PC-relative relocation is an error. */
  private Expression withoutRelativePart(Cursor cursor) {
    int start = cursor.skip();
    Expression value = ExpressionParser.require(unit, cursor);
    if (value.hasRelativePart()) {
      throw new SourceError(start, cursor.at, "a relative relocation must be in an instruction");
    }
    return value;
  }

  /** Reads a list, which may be empty. */
  static void each(Cursor cursor, Runnable reader) {
    if (!cursor.isAtEnd()) {
      do {
        reader.run();
      } while (cursor.accept(","));
    }
  }

  private Symbol symbol(Cursor cursor) {
    return unit.symbol(cursor.symbolName());
  }

  /** The directives that are named after their section take no subsection. */
  private void enter(String name, Cursor cursor) {
    int start = cursor.skip();
    if (!cursor.isAtEnd() && ExpressionParser.constant(unit, cursor, 0, Long.MAX_VALUE) != 0) {
      throw new SourceError(start, cursor.at, "subsections are not supported");
    }
    enter(unit.section(name));
  }

  private void enter(Section section) {
    previous = unit.current;
    unit.current = section;
  }

  private void data(Cursor cursor, int size) {
    each(
        cursor,
        () -> {
          int start = cursor.skip();
          Expression value = ExpressionParser.require(unit, cursor);
          unit.add(new Item.Datum(start, cursor.at, size, value));
        });
  }

  private void floats(Cursor cursor, int size) {
    each(
        cursor,
        () -> {
          int start = cursor.skip();
          long bits =
              FloatLiteral.read(cursor, size * Byte.SIZE)
                  .orElseThrow(() -> cursor.expected("a floating-point number"));
          unit.add(new Item.Datum(start, cursor.at, size, new Expression.Constant(bits)));
        });
  }

  private void variableData(Cursor cursor, boolean isSigned) {
    each(
        cursor,
        () -> unit.add(new Item.Leb128(cursor.skip(), withoutRelativePart(cursor), isSigned)));
  }

  private void strings(Cursor cursor, String ending) {
    each(
        cursor,
        () ->
            unit.add(
                new Item.Bytes(
                    cursor.skip(),
                    (cursor.string() + ending).getBytes(StandardCharsets.ISO_8859_1))));
  }

  private void fill(Cursor cursor, Item.Fill.Kind kind) {
    int start = cursor.skip();
    Expression amount = ExpressionParser.require(unit, cursor);
    unit.add(new Item.Fill(start, kind, amount, filler(cursor), Long.MAX_VALUE));
  }

  /**
   * Runs {@code .fill}. As in GNU's assembler, the value has at most four bytes, and zeros follow.
   */
  private void repeat(Cursor cursor) {
    int start = cursor.skip();
    Item.Fill fill =
        new Item.Fill(
            start,
            Item.Fill.Kind.COUNT,
            withoutRelativePart(cursor),
            OptionalInt.empty(),
            Long.MAX_VALUE);
    fill.copyBytes = cursor.accept(",") ? (int) constant(cursor, 0, Long.BYTES) : 1;
    int bytes = Math.min(fill.copyBytes, Integer.BYTES);
    long most = (1L << (Math.max(1, bytes) * Byte.SIZE)) - 1;
    long value = cursor.accept(",") ? constant(cursor, ~(most >> 1), most) : 0;
    ByteOrder order = unit.table.dialect.dataOrder();
    if (value != 0 && bytes > 1 && order == null) {
      throw new SourceError(
          start, cursor.at, "the byte order is not known; the hook configure must give it");
    }
    fill.pattern = new byte[value == 0 ? 0 : fill.copyBytes];
    for (int index = 0; value != 0 && index < bytes; index++) {
      fill.pattern[order == ByteOrder.BIG_ENDIAN ? bytes - 1 - index : index] =
          (byte) (value >> (index * Byte.SIZE));
    }
    unit.add(fill);
  }

  private OptionalInt filler(Cursor cursor) {
    return cursor.accept(",") && cursor.peek() != ','
        ? OptionalInt.of((int) constant(cursor, Byte.MIN_VALUE, 0xFF))
        : OptionalInt.empty();
  }

  private void align(Cursor cursor, boolean isPower) {
    int start = cursor.skip();
    long bytes = isPower ? 1L << constant(cursor, 0, LARGEST_ALIGNMENT_POWER) : alignment(cursor);
    OptionalInt filler = filler(cursor);
    unit.current.align(
        start,
        bytes,
        filler,
        cursor.accept(",") ? constant(cursor, 1, Long.MAX_VALUE) : Long.MAX_VALUE);
  }

  private long alignment(Cursor cursor) {
    int start = cursor.skip();
    long bytes = Math.max(1, constant(cursor, 0, 1L << LARGEST_ALIGNMENT_POWER));
    if (Long.bitCount(bytes) != 1) {
      throw new SourceError(start, cursor.at, "an alignment is a power of two, not " + bytes);
    }
    return bytes;
  }

  private void common(Cursor cursor, boolean isLocal) {
    int start = cursor.skip();
    Symbol symbol = symbol(cursor);
    int end = cursor.at;
    cursor.expect(",");
    long size = constant(cursor, 0, Long.MAX_VALUE);
    long alignment =
        cursor.accept(",")
            ? alignment(cursor)
            : Math.max(1, Long.highestOneBit(Math.min(size, 16)));
    symbol.type = ElfSymbol.OBJECT;
    if (unit.output == Output.OBJECT && !isLocal && !symbol.isLocal && !symbol.isDefined()) {
      if (symbol.size != null && symbol.size.bytes() instanceof Expression.Constant earlier) {
        size = Math.max(size, earlier.value());
      }
      symbol.size = new Symbol.Size(new Expression.Constant(size), start, end);
      symbol.commonAlignment = Math.max(symbol.commonAlignment, alignment);
      symbol.isGlobal = true;
      return;
    }
    symbol.size = new Symbol.Size(new Expression.Constant(size), start, end);
    Section before = unit.current;
    unit.current = isLocal || symbol.isLocal ? unit.section(".bss") : unit.commons();
    try {
      unit.current.align(start, alignment, OptionalInt.empty(), Long.MAX_VALUE);
      unit.defineLabel(symbol.name, start, end);
      unit.add(
          new Item.Fill(
              start,
              Item.Fill.Kind.COUNT,
              new Expression.Constant(size),
              OptionalInt.empty(),
              Long.MAX_VALUE));
    } finally {
      unit.current = before;
    }
  }

  private long constant(Cursor cursor, long least, long most) {
    return ExpressionParser.constant(unit, cursor, least, most);
  }
}
