package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.OperandMismatch;
import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.internal.relocate.PlannedRelocation;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the bytes of a section's items, once every label has its place. */
final class ContentWriter {
  /** A relocation, and the offset in the source of the statement that needs it. */
  record Located(PlannedRelocation relocation, int start) {
    SourceError fault(String reason) {
      return new SourceError(start, start, reason);
    }
  }

  /** From {@code start} on, a section holds instructions, or holds data. */
  record Run(long start, boolean isCode) {}

  /** What an object records of a section, besides its bytes. */
  record Notes(List<Located> relocations, List<Run> runs) {
    boolean hasCode() {
      return runs.stream().anyMatch(Run::isCode);
    }

    private void run(Item item, boolean isCode) {
      if (item.size > 0 && (runs.isEmpty() || runs.get(runs.size() - 1).isCode() != isCode)) {
        runs.add(new Run(item.address, isCode));
      }
    }

    private void relocate(Item item, List<PlannedRelocation> planned) {
      planned.forEach(each -> relocations.add(new Located(each, item.start)));
    }
  }

  private final Unit unit;
  private final Evaluator evaluator;
  private final CandidateSelector selector;
  private final Set<Symbol> knownAsLoaded = new HashSet<>();
  private @Nullable Padding padding;

  /** The instructions that lie right before the next item. */
  private List<Encoding> codeBefore = List.of();

  ContentWriter(Unit unit, Evaluator evaluator, CandidateSelector selector) {
    this.unit = unit;
    this.evaluator = evaluator;
    this.selector = selector;
  }

  /**
   * Writes a section, and reports its faults.
   *
   * @param memory null if the bytes are only checked
   * @param base the address of the memory's first byte
   */
  Notes write(Section section, byte @Nullable [] memory, long base) {
    Notes notes = new Notes(new ArrayList<>(), new ArrayList<>());
    codeBefore = List.of();
    for (int index = 0; index < section.items.size(); index++) {
      Item item = section.items.get(index);
      int at = (int) (item.address - base);
      try {
        if (item instanceof Item.Fill fill) {
          codeBefore = leadsToData(section.items, index) ? List.of() : codeBefore;
          write(fill, section, memory, at, notes);
        } else {
          byte[] bytes = bytesOf(item, section, notes);
          if (memory != null) {
            System.arraycopy(bytes, 0, memory, at, bytes.length);
          }
        }
      } catch (SourceError fault) {
        unit.report(fault);
      }
    }
    return notes;
  }

  /**
   * Whether a gap comes before labelled data, such as a pool entry. Such a gap is never executed.
   */
  private static boolean leadsToData(List<Item> items, int gap) {
    return gap + 2 < items.size()
        && items.get(gap + 1) instanceof Item.Label
        && items.get(gap + 2) instanceof Item.Datum;
  }

  private byte[] bytesOf(Item item, Section section, Notes notes) {
    byte[] bytes = new byte[0];
    List<Encoding> code = List.of();
    int relocationsBefore = notes.relocations().size();
    if (item instanceof Item.Instruction instruction) {
      CandidateSelector.Lowered lowered = selector.finish(instruction);
      requireLoaded(instruction.chosen().references(), section);
      notes.relocate(item, lowered.relocations());
      code = lowered.code();
      instruction.code = code;
      bytes = Encoding.bytesOf(code);
    } else if (item instanceof Item.Encoded encoded) {
      code = encoded.code();
      bytes = encoded.bytes();
    } else if (item instanceof Item.Bytes literal) {
      bytes = literal.bytes;
    } else if (item instanceof Item.Datum datum) {
      bytes = bytesOf(datum, section, notes);
    } else if (item instanceof Item.Leb128 number) {
      bytes = bytesOf(number, section, notes);
    }
    codeBefore = bytes.length > 0 || item instanceof Item.End ? code : codeBefore;
    notes.run(item, !code.isEmpty());
    if (!code.isEmpty() && section.kind == Section.Kind.NOT_LOADED && unit.output == Output.IMAGE) {
      throw new SourceError(item.start, item.start, "this is code, but " + notLoaded(section));
    }
    if (section.traits.holdsOnlyZeros()
        && (notes.relocations().size() > relocationsBefore
            || !Arrays.equals(bytes, new byte[bytes.length]))) {
      notes.relocations().clear();
      throw new SourceError(item.start, item.start, "this section holds only zeros");
    }
    return bytes;
  }

  private static String notLoaded(Section section) {
    return "the section '" + Cursor.decode(section.name) + "' is not loaded; it lacks the flag 'a'";
  }

  /** Refuses a reference from a loaded section to a label in a section that is not loaded. */
  private void requireLoaded(Stream<Expression.Reference> references, Section user) {
    if (unit.output != Output.IMAGE || user.kind == Section.Kind.NOT_LOADED) {
      return;
    }
    for (Expression.Reference reference : references.toList()) {
      for (Symbol label : Evaluator.labelsOf(reference, knownAsLoaded)) {
        Section home = requireNonNull(label.section);
        if (home.kind == Section.Kind.NOT_LOADED) {
          knownAsLoaded.remove(reference.symbol());
          throw new SourceError(reference.start(), reference.end(), notLoaded(home));
        }
      }
    }
  }

  private Value valueOf(Expression expression, Item item, Section section) {
    expression.references().forEach(reference -> evaluator.requireDefined(reference, false));
    requireLoaded(expression.references(), section);
    return evaluator.evaluatePointer(expression, new Evaluator.Site(section, item.address));
  }

  private static List<PlannedRelocation> planned(
      Supplier<List<PlannedRelocation>> plan, int start, int end) {
    try {
      return plan.get();
    } catch (OperandMismatch mismatch) {
      throw new SourceError(start, end, "this value " + mismatch.reason);
    }
  }

  private byte[] bytesOf(Item.Leb128 number, Section section, Notes notes) {
    Value value = valueOf(number.value, number, section);
    RelocatableValue deferred = value.deferred();
    if (deferred != null && number.isSigned) {
      throw new SourceError(
          number.start, number.start, "a signed LEB128 cannot be left to the linker");
    } else if (deferred != null) {
      notes.relocate(
          number,
          planned(
              () -> unit.types().forLeb128(number.address, deferred), number.start, number.start));
    }
    return number.bytesOf(value.number());
  }

  private byte[] bytesOf(Item.Datum datum, Section section, Notes notes) {
    Value whole = valueOf(datum.value, datum, section);
    byte[] bytes = new byte[(int) datum.size];
    if (bytes.length > 1 && unit.table.dialect.dataOrder() == null) {
      throw new SourceError(
          datum.start, datum.end, "the byte order is not known; the hook configure must give it");
    }
    RelocatableValue deferred = whole.deferred();
    if (deferred != null) {
      notes.relocate(
          datum,
          planned(
              () -> unit.types().forDatum(datum.address, bytes.length, deferred),
              datum.start,
              datum.end));
    }
    long value = whole.number();
    int bits = bytes.length * Byte.SIZE;
    if (bits < Long.SIZE && (value >> bits > 0 || value >> (bits - 1) < -1)) {
      throw new SourceError(datum.start, datum.end, value + " does not fit in " + bits + " bits");
    }
    for (int index = 0; index < bytes.length; index++) {
      int place =
          unit.table.dialect.dataOrder() == ByteOrder.BIG_ENDIAN ? bytes.length - 1 - index : index;
      bytes[place] = (byte) (value >>> (index * Byte.SIZE));
    }
    return bytes;
  }

  /** A fill may be huge, so it goes straight into the memory. */
  private void write(
      Item.Fill fill, Section section, byte @Nullable [] memory, int start, Notes notes) {
    if (unit.output != Output.OBJECT
        && fill.kind == Item.Fill.Kind.OFFSET
        && evaluator.evaluate(fill.amount).addresses() != 0
        && Evaluator.labelsOf(fill.amount, new HashSet<>()).stream()
            .noneMatch(it -> it.section == section)) {
      throw new SourceError(fill.start, fill.start, "this place is in another section");
    }
    if (FillSizes.of(fill, section, evaluator) == 0) {
      return;
    }
    byte filler = (byte) fill.filler.orElse(0);
    boolean isPadding = fill.kind == Item.Fill.Kind.ALIGNMENT && fill.filler.isEmpty();
    int size = (int) fill.size;
    if (!isPadding) {
      notes.run(fill, false);
    }
    if (section.traits.holdsOnlyZeros() && (filler != 0 || fill.pattern.length > 0)) {
      throw new SourceError(fill.start, fill.start, "this section holds only zeros");
    } else if (memory != null && fill.pattern.length > 0) {
      for (int at = 0; at < size; at++) {
        memory[start + at] = fill.pattern[at % fill.pattern.length];
      }
    } else if (memory != null && isPadding && section.kind == Section.Kind.CODE) {
      padding = padding == null ? new Padding(unit) : padding;
      System.arraycopy(padding.bytesOf(fill, codeBefore), 0, memory, start, size);
    } else if (memory != null) {
      Arrays.fill(memory, start, start + size, filler);
    }
    codeBefore = List.of();
  }
}
