package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.Value;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives every item its address, lengthening instructions until all fit, and writes the image. */
final class Layout {
  private static final int LARGEST_IMAGE = 1 << 28;

  /** How often sizes may change with no instruction lengthened before they are taken to cycle. */
  private static final int MOST_IDLE_ROUNDS = 100;

  /** Each round goes over the whole program. Compilers' output settles in about ten. */
  private static final int MOST_GROWING_ROUNDS = 500;

  private final Unit unit;
  private final long base;
  private final Evaluator evaluator;
  private final Chooser chooser;
  private final List<Section> sections;
  private final List<Item.Instruction> instructions = new ArrayList<>();
  private final List<Item.Leb128> numbers = new ArrayList<>();
  private final Set<Symbol> knownAsLoaded = new HashSet<>();
  private @Nullable Padding padding;

  /** While the image is written, the instructions that lie right before the next item. */
  private List<Encoding> codeBefore = List.of();

  private @Nullable Item lastResized;
  private long imageSize;

  Layout(Unit unit, long base) {
    this.unit = unit;
    this.base = base;
    this.evaluator = new Evaluator(unit);
    this.chooser = new Chooser(unit, evaluator);
    this.sections =
        unit.sections.values().stream().sorted(Comparator.comparing(it -> it.kind)).toList();
    for (Section section : sections) {
      for (Item item : section.items) {
        if (item instanceof Item.Instruction instruction) {
          instructions.add(instruction);
        } else if (item instanceof Item.Leb128 number) {
          numbers.add(number);
        }
      }
    }
  }

  SourceAssembler.Outcome finish(Listing listing) {
    byte[] image = new byte[0];
    Map<String, Long> symbols = new HashMap<>();
    try {
      settle();
      image = new byte[(int) imageSize];
      for (Section section : sections) {
        codeBefore = List.of();
        for (int index = 0; index < section.items.size(); index++) {
          Item item = section.items.get(index);
          if (item instanceof Item.Fill && leadsToData(section.items, index)) {
            codeBefore = List.of();
          }
          try {
            write(item, section, image);
          } catch (Fault fault) {
            unit.report(fault);
          }
        }
      }
      unit.symbols.values().forEach(symbol -> collect(symbol, symbols));
    } catch (Fault fault) {
      unit.report(fault);
    }
    if (unit.problems.stream().anyMatch(Problem::isError)) {
      return new SourceAssembler.Outcome(unit.problems, Map.of(), new byte[0]);
    }
    unit.listing.forEach(lines -> lines.accept(listing));
    return new SourceAssembler.Outcome(unit.problems, symbols, image);
  }

  /** No instruction runs into the gap before a labelled number, such as the entry of a pool. */
  private static boolean leadsToData(List<Item> items, int gap) {
    return gap + 2 < items.size()
        && items.get(gap + 1) instanceof Item.Label
        && items.get(gap + 2) instanceof Item.Datum;
  }

  private void collect(Symbol symbol, Map<String, Long> symbols) {
    try {
      Value value = evaluator.valueOf(new Expression.Reference(symbol, 0, 0));
      if (symbol.isDefined() && value.isKnown() && !unit.isPrivate(symbol.name)) {
        symbols.put(Cursor.decode(symbol.name), value.number());
      }
    } catch (Fault fault) {
      unit.report(fault);
    }
  }

  private void settle() {
    instructions.forEach(chooser::prepare);
    List<Item.Instruction> open = instructions;
    boolean hasGrown = true;
    for (int grown = 0; hasGrown; grown++) {
      if (grown > MOST_GROWING_ROUNDS) {
        int at = lastResized == null ? 0 : lastResized.start;
        throw new Fault(
            at,
            at,
            "this is one of more than "
                + MOST_GROWING_ROUNDS
                + " that lengthen each other in turn");
      }
      for (int round = 0; place(); round++) {
        if (round > MOST_IDLE_ROUNDS) {
          int at = lastResized == null ? 0 : lastResized.start;
          throw new Fault(at, at, "this size depends on itself, and never settles");
        }
      }
      hasGrown = false;
      for (Item.Instruction instruction : open) {
        if (chooser.advance(instruction)) {
          hasGrown = true;
          lastResized = instruction;
        }
      }
      for (Item.Leb128 number : numbers) {
        if (number.growTo(evaluator.evaluate(number.value, number.address).number())) {
          hasGrown = true;
          lastResized = number;
        }
      }
      open = open.stream().filter(chooser::mayGrow).toList();
    }
  }

  /** One pass over all items. Returns whether a label moved. */
  private boolean place() {
    boolean hasMoved = false;
    long address = base;
    for (Section section : sections) {
      // A section that is not loaded has only offsets, as in an object file.
      long origin = section.kind == Section.Kind.NOT_LOADED ? 0 : base;
      address = section.kind == Section.Kind.NOT_LOADED ? 0 : address;
      address += section.items.isEmpty() ? 0 : -address & (section.alignment - 1);
      section.address = address;
      for (Item item : section.items) {
        item.address = address;
        if (item instanceof Item.Label label && label.symbol.address != address) {
          label.symbol.address = address;
          evaluator.invalidate();
          hasMoved = true;
        } else if (item instanceof Item.Fill fill) {
          long size = sizeOrZero(fill, section);
          lastResized = size == fill.size ? lastResized : fill;
          fill.size = size;
        }
        address += item.size;
        if (address - origin > LARGEST_IMAGE) {
          throw new Fault(
              item.start,
              item.start,
              "the program is larger than " + (LARGEST_IMAGE >> 20) + " MiB");
        }
      }
      imageSize = section.kind == Section.Kind.NOT_LOADED ? imageSize : address - base;
    }
    return hasMoved;
  }

  // A later label may have no place yet, so a fault counts only when the image is written.
  private long sizeOrZero(Item.Fill fill, Section section) {
    try {
      return sizeOf(fill, section);
    } catch (Fault reportedLater) {
      return 0;
    }
  }

  private long sizeOf(Item.Fill fill, Section section) {
    Value amount = evaluator.evaluate(fill.amount, fill.address);
    long size =
        switch (fill.kind) {
          case COUNT ->
              amount.number() < 0
                  ? amount.number()
                  : Math.min(amount.number(), LARGEST_IMAGE + 1L) * fill.times;
          case ALIGNMENT -> -fill.address & (amount.number() - 1);
          case OFFSET ->
              amount.number() + (amount.addresses() == 0 ? section.address : 0) - fill.address;
        };
    String fault = "";
    if (!amount.isKnown()) {
      fault = "this size depends on a symbol that is undefined";
    } else if (size < 0) {
      fault =
          fill.kind == Item.Fill.Kind.OFFSET
              ? "this place is " + -size + " bytes back"
              : "a size cannot be " + size;
    } else if (size > LARGEST_IMAGE) {
      fault = "the program is larger than " + (LARGEST_IMAGE >> 20) + " MiB";
    }
    if (!fault.isEmpty()) {
      throw new Fault(fill.start, fill.start, fault);
    }
    return size > fill.most ? 0 : size;
  }

  private void write(Item item, Section section, byte[] image) {
    byte[] bytes = new byte[0];
    List<Encoding> code = List.of();
    if (item instanceof Item.Instruction instruction) {
      instruction.code = chooser.finish(instruction);
      requireLoaded(instruction.chosen().references(), section);
      code = instruction.code;
      bytes = Encoding.bytesOf(code);
    } else if (item instanceof Item.Encoded encoded) {
      code = encoded.code();
      bytes = encoded.bytes();
    } else if (item instanceof Item.Bytes literal) {
      bytes = literal.bytes;
    } else if (item instanceof Item.Datum datum) {
      bytes = bytesOf(datum, section);
    } else if (item instanceof Item.Leb128 number) {
      bytes = number.bytesOf(valueOf(number.value, number, section));
    } else if (item instanceof Item.Fill fill) {
      write(fill, section, image);
      return;
    }
    codeBefore = bytes.length > 0 || item instanceof Item.End ? code : codeBefore;
    if (!code.isEmpty() && section.kind == Section.Kind.NOT_LOADED && !unit.isPart) {
      throw new Fault(item.start, item.start, "this is code, but " + notLoaded(section));
    }
    if (section.traits.holdsOnlyZeros() && !Arrays.equals(bytes, new byte[bytes.length])) {
      throw new Fault(item.start, item.start, "this section holds only zeros");
    }
    if (section.kind != Section.Kind.NOT_LOADED) {
      System.arraycopy(bytes, 0, image, (int) (item.address - base), bytes.length);
    }
  }

  private static String notLoaded(Section section) {
    return "the section '" + Cursor.decode(section.name) + "' is not loaded; it lacks the flag 'a'";
  }

  /** What is in the image may name only labels that are in the image too. */
  private void requireLoaded(Stream<Expression.Reference> references, Section user) {
    if (unit.isPart || user.kind == Section.Kind.NOT_LOADED) {
      return;
    }
    for (Expression.Reference reference : references.toList()) {
      for (Symbol label : Evaluator.labelsOf(reference, knownAsLoaded)) {
        Section home = requireNonNull(label.section);
        if (home.kind == Section.Kind.NOT_LOADED) {
          knownAsLoaded.remove(reference.symbol());
          throw new Fault(reference.start(), reference.end(), notLoaded(home));
        }
      }
    }
  }

  private long valueOf(Expression expression, Item item, Section section) {
    expression.references().forEach(reference -> evaluator.requireDefined(reference, false));
    requireLoaded(expression.references(), section);
    return evaluator.evaluatePointer(expression, item.address).number();
  }

  private byte[] bytesOf(Item.Datum datum, Section section) {
    long value = valueOf(datum.value, datum, section);
    byte[] bytes = new byte[(int) datum.size];
    if (bytes.length > 1 && unit.table.dialect.dataOrder() == null) {
      throw new Fault(
          datum.start, datum.end, "the byte order is not known; the hook configure must give it");
    }
    int bits = bytes.length * Byte.SIZE;
    if (bits < Long.SIZE && (value >> bits > 0 || value >> (bits - 1) < -1)) {
      throw new Fault(datum.start, datum.end, value + " does not fit in " + bits + " bits");
    }
    for (int index = 0; index < bytes.length; index++) {
      int place =
          unit.table.dialect.dataOrder() == ByteOrder.BIG_ENDIAN ? bytes.length - 1 - index : index;
      bytes[place] = (byte) (value >>> (index * Byte.SIZE));
    }
    return bytes;
  }

  /** A fill may be huge, so it goes straight into the image. */
  private void write(Item.Fill fill, Section section, byte[] image) {
    if (fill.kind == Item.Fill.Kind.OFFSET
        && evaluator.evaluate(fill.amount, fill.address).addresses() != 0
        && Evaluator.labelsOf(fill.amount, new HashSet<>()).stream()
            .noneMatch(it -> it.section == section)) {
      throw new Fault(fill.start, fill.start, "this place is in another section");
    }
    int size = (int) sizeOf(fill, section);
    if (size == 0) {
      return;
    }
    int start = (int) (fill.address - base);
    byte filler = (byte) fill.filler.orElse(0);
    if (section.traits.holdsOnlyZeros() && (filler != 0 || fill.pattern.length > 0)) {
      throw new Fault(fill.start, fill.start, "this section holds only zeros");
    } else if (fill.pattern.length > 0 && section.kind != Section.Kind.NOT_LOADED) {
      for (int at = 0; at < size; at++) {
        image[start + at] = fill.pattern[at % fill.pattern.length];
      }
    } else if (fill.kind == Item.Fill.Kind.ALIGNMENT
        && fill.filler.isEmpty()
        && section.kind == Section.Kind.CODE
        && !section.traits.holdsOnlyZeros()) {
      padding = padding == null ? new Padding(unit) : padding;
      System.arraycopy(padding.bytesOf(fill, codeBefore), 0, image, start, size);
    } else if (section.kind != Section.Kind.NOT_LOADED) {
      Arrays.fill(image, start, start + size, filler);
    }
    codeBefore = List.of();
  }
}
