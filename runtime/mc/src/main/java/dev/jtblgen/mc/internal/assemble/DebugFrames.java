package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.debug.DwarfOutput;
import dev.jtblgen.mc.debug.DwarfRegisters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the {@code .cfi} directives, and writes {@code .debug_frame}. */
final class DebugFrames {
  private static final long CIE_ID = 0xFFFF_FFFFL;
  private static final int VERSION = 4;
  private static final int ADVANCE_LOC4 = 0x04;

  /** The rules that hold from a label on. */
  private record Row(Symbol label, DwarfOutput rules) {}

  /** What the functions of one common information entry share. */
  private record Common(long returnColumn, boolean isSimple) {}

  /** One function, from {@code .cfi_startproc} on. Its last row marks its end. */
  private record Procedure(
      int statement, FrameRules rules, boolean isSimple, DwarfOutput initial, List<Row> rows) {
    Row last() {
      return rows.get(rows.size() - 1);
    }
  }

  private final Unit unit;
  private final CallFrames frames;
  private final DwarfRegisters numbers;
  private final List<Procedure> procedures = new ArrayList<>();
  private @Nullable Procedure open;

  DebugFrames(Unit unit, CallFrames frames) {
    this.unit = unit;
    this.frames = frames;
    this.numbers = new DwarfRegisters(unit.table.registers, frames);
  }

  /** Reads the operands of the directive {@code .cfi_NAME}. */
  void read(String name, int start, Cursor cursor) {
    Procedure procedure = open;
    if (name.equals("sections")) {
      cursor.at = cursor.end;
    } else if (name.equals("startproc")) {
      begin(start, cursor);
    } else if (procedure == null) {
      throw new SourceError(start, cursor.at, "this must come after a .cfi_startproc");
    } else if (!unit.current.equals(procedure.last().label().section)) {
      open = name.equals("endproc") ? null : open;
      throw new SourceError(start, cursor.at, "this is not in the section of its .cfi_startproc");
    } else if (name.equals("endproc")) {
      rowHere(procedure);
      procedures.add(procedure);
      open = null;
    } else {
      procedure.rules().read(name, start, cursor, rowHere(procedure).rules());
    }
  }

  private void begin(int start, Cursor cursor) {
    boolean isNested = open != null;
    boolean isSimple = cursor.accept("simple");
    FrameRules rules = new FrameRules(unit, frames, numbers);
    DwarfOutput initial = isSimple ? new DwarfOutput() : rules.initial();
    open = new Procedure(start, rules, isSimple, initial, new ArrayList<>(List.of(newRow())));
    if (isNested) {
      throw new SourceError(start, cursor.at, "the function before this has no .cfi_endproc");
    }
  }

  private Row newRow() {
    return new Row(unit.place(new Symbol(".")), new DwarfOutput());
  }

  /** Directives with nothing between them share a label. */
  private Row rowHere(Procedure procedure) {
    List<Item> items = unit.current.items;
    if (!(items.get(items.size() - 1) instanceof Item.Label label)
        || !label.symbol.equals(procedure.last().label())) {
      procedure.rows().add(newRow());
    }
    return procedure.last();
  }

  void write() {
    if (open != null) {
      int start = open.statement();
      unit.report(new SourceError(start, start + 1, "this function has no .cfi_endproc"));
    }
    if (procedures.isEmpty()) {
      return;
    }
    DebugSection out = new DebugSection(unit, ".debug_frame");
    Map<Common, Symbol> entries = new HashMap<>();
    for (Procedure each : procedures) {
      out.statement = each.statement();
      Common common = new Common(each.rules().returnColumn, each.isSimple());
      write(each, entries.computeIfAbsent(common, it -> writeCommon(each, out)), out);
    }
  }

  private Symbol writeCommon(Procedure procedure, DebugSection out) {
    Symbol start = out.place(new Symbol("."));
    // There is no augmentation and no segment, and neither code nor data is counted in units.
    byte[] body =
        new DwarfOutput()
            .bytes(VERSION, 0, frames.addressBytes(), 0, 1, 1)
            .uleb128(procedure.rules().returnColumn)
            .append(procedure.initial().toByteArray())
            .toByteArray();
    out.measure(
        () -> {
          out.number(CIE_ID, Integer.BYTES);
          out.bytes().append(body).append(padding(body.length));
        });
    return start;
  }

  private void write(Procedure procedure, Symbol common, DebugSection out) {
    Symbol start = procedure.rows().get(0).label();
    out.measure(
        () -> {
          out.address(common, Integer.BYTES);
          out.address(start, frames.addressBytes());
          out.distance(start, procedure.last().label(), frames.addressBytes());
          Symbol reached = start;
          int size = 0;
          for (Row row : procedure.rows()) {
            byte[] rules = row.rules().toByteArray();
            if (rules.length > 0 && !row.label().equals(reached)) {
              out.bytes().bytes(ADVANCE_LOC4);
              out.distance(reached, row.label(), Integer.BYTES);
              reached = row.label();
              size += 1 + Integer.BYTES;
            }
            out.bytes().append(rules);
            size += rules.length;
          }
          out.bytes().append(padding(size));
        });
  }

  /** An entry is a multiple of an address long. A zero is the rule that does nothing. */
  private byte[] padding(int size) {
    return new byte[Math.floorMod(-size, frames.addressBytes())];
  }
}
