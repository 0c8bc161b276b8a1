package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives every item its address, lengthening instructions until all fit, and writes the image. */
final class Layout {
  private static final int LARGEST_IMAGE = 1 << 28;

  /** How often sizes may change with no instruction lengthened before they are taken to cycle. */
  private static final int MOST_IDLE_ROUNDS = 100;

  private final Unit unit;
  private final long base;
  private final Evaluator evaluator;
  private final Chooser chooser;
  private final List<Section> sections;
  private final List<Item.Instruction> instructions = new ArrayList<>();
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
        for (Item item : section.items) {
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
    while (hasGrown) {
      for (int round = 0; place(); round++) {
        if (round > MOST_IDLE_ROUNDS) {
          int at = lastResized == null ? 0 : lastResized.start;
          throw new Fault(at, at, "this size depends on itself, and never settles");
        }
      }
      hasGrown = false;
      for (Item.Instruction instruction : open) {
        hasGrown |= chooser.advance(instruction);
      }
      open = open.stream().filter(chooser::mayGrow).toList();
    }
  }

  /** One pass over all items. Returns whether a label moved. */
  private boolean place() {
    boolean hasMoved = false;
    long address = base;
    for (Section section : sections) {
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
        if (address - base > LARGEST_IMAGE) {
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
          case COUNT -> amount.number();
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
    if (item instanceof Item.Instruction instruction) {
      instruction.code = chooser.finish(instruction);
      bytes = Encoding.bytesOf(instruction.code);
    } else if (item instanceof Item.Encoded encoded) {
      bytes = encoded.bytes();
    } else if (item instanceof Item.Bytes literal) {
      bytes = literal.bytes;
    } else if (item instanceof Item.Datum datum) {
      bytes = bytesOf(datum);
    } else if (item instanceof Item.Fill fill) {
      bytes = bytesOf(fill, section);
    }
    if (section.kind == Section.Kind.ZEROS && !Arrays.equals(bytes, new byte[bytes.length])) {
      throw new Fault(item.start, item.start, "this section holds only zeros");
    }
    if (section.kind != Section.Kind.NOT_LOADED) {
      System.arraycopy(bytes, 0, image, (int) (item.address - base), bytes.length);
    }
  }

  private byte[] bytesOf(Item.Datum datum) {
    datum.value.references().forEach(reference -> evaluator.requireDefined(reference, false));
    long value = evaluator.evaluate(datum.value, datum.address).number();
    byte[] bytes = new byte[(int) datum.size];
    int bits = bytes.length * Byte.SIZE;
    if (bits < Long.SIZE && (value >> bits > 0 || value >> (bits - 1) < -1)) {
      throw new Fault(datum.start, datum.end, value + " does not fit in " + bits + " bits");
    }
    for (int index = 0; index < bytes.length; index++) {
      int place = unit.table.dialect.isBigEndian() ? bytes.length - 1 - index : index;
      bytes[place] = (byte) (value >>> (index * Byte.SIZE));
    }
    return bytes;
  }

  private byte[] bytesOf(Item.Fill fill, Section section) {
    byte[] bytes = new byte[(int) sizeOf(fill, section)];
    Arrays.fill(bytes, (byte) fill.filler.orElse(0));
    if (fill.kind == Item.Fill.Kind.ALIGNMENT
        && fill.filler.isEmpty()
        && section.kind == Section.Kind.CODE
        && bytes.length > 0) {
      byte[] nop = nop();
      for (int end = bytes.length; nop.length > 0 && end >= nop.length; end -= nop.length) {
        System.arraycopy(nop, 0, bytes, end - nop.length, nop.length);
      }
    }
    return bytes;
  }

  /** Encoding may run into padding, so it is the instruction {@code nop} if the target has one. */
  private byte[] nop() {
    List<Encoding> code =
        new SyntaxMatcher(unit, new Cursor("nop", 0, "nop".length())).encodeAtOnce();
    return code == null ? new byte[0] : Encoding.bytesOf(code);
  }
}
