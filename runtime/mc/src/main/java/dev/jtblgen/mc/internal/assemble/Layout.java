package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.object.ElfFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives every item its address, lengthening instructions until all fit. */
final class Layout {
  private static final int LARGEST_IMAGE = 1 << 28;

  /** Zeros take no room in an object. */
  private static final long LARGEST_ZEROS = (1L << 32) - (1 << 20);

  /** How often sizes may change with no instruction lengthened before they are taken to cycle. */
  private static final int MOST_IDLE_ROUNDS = 100;

  /** Each round goes over the whole program. Compilers' output settles in about ten. */
  private static final int MOST_GROWING_ROUNDS = 500;

  private final Unit unit;
  private final long base;
  private final Evaluator evaluator;
  private final CandidateSelector selector;
  private final List<Section> sections;
  private final List<Item.Instruction> instructions = new ArrayList<>();
  private final List<Item.Leb128> numbers = new ArrayList<>();
  private @Nullable Item lastResized;
  private long imageSize;

  Layout(Unit unit, long base) {
    this.unit = unit;
    this.base = base;
    this.evaluator = new Evaluator(unit);
    this.selector = new CandidateSelector(unit, evaluator);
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
    Optional<ElfFile> object = Optional.empty();
    Map<String, Long> symbols = new HashMap<>();
    try {
      settle();
      ContentWriter contents = new ContentWriter(unit, evaluator, selector);
      if (unit.output == Output.OBJECT) {
        object = Optional.of(new ObjectWriter(unit, evaluator, contents).write());
      } else {
        image = new byte[(int) imageSize];
        for (Section section : sections) {
          contents.write(section, section.kind == Section.Kind.NOT_LOADED ? null : image, base);
        }
      }
      unit.symbols.values().forEach(symbol -> collect(symbol, symbols));
    } catch (SourceError fault) {
      unit.report(fault);
    }
    if (unit.problems.stream().anyMatch(Problem::isError)) {
      return SourceAssembler.Outcome.failed(unit.problems);
    }
    unit.listing.forEach(lines -> lines.accept(listing));
    return new SourceAssembler.Outcome(unit.problems, symbols, image, object);
  }

  private void collect(Symbol symbol, Map<String, Long> symbols) {
    try {
      Value value = evaluator.valueOf(new Expression.Reference(symbol, 0, 0));
      if (symbol.isDefined() && value.isKnown() && !unit.isPrivate(symbol.name)) {
        symbols.put(Cursor.decode(symbol.name), value.number());
      }
    } catch (SourceError fault) {
      unit.report(fault);
    }
  }

  private void settle() {
    instructions.forEach(selector::prepare);
    List<Item.Instruction> open = instructions;
    boolean hasGrown = true;
    for (int grown = 0; hasGrown; grown++) {
      if (grown > MOST_GROWING_ROUNDS) {
        int at = lastResized == null ? 0 : lastResized.start;
        throw new SourceError(
            at,
            at,
            "this is one of more than "
                + MOST_GROWING_ROUNDS
                + " that lengthen each other in turn");
      }
      for (int round = 0; place(); round++) {
        if (round > MOST_IDLE_ROUNDS) {
          int at = lastResized == null ? 0 : lastResized.start;
          throw new SourceError(at, at, "this size depends on itself, and never settles");
        }
      }
      hasGrown = false;
      for (Item.Instruction instruction : open) {
        if (selector.advance(instruction)) {
          hasGrown = true;
          lastResized = instruction;
        }
      }
      for (Item.Leb128 number : numbers) {
        Value value = evaluator.evaluate(number.value);
        // A linker cannot lengthen a number, so one that is left to it has room for any address.
        long largest = unit.table.elf.is64Bit ? -1 : 0xFFFFFFFFL;
        if (number.growTo(value.deferred() == null ? value.number() : largest)) {
          hasGrown = true;
          lastResized = number;
        }
      }
      open = open.stream().filter(selector::mayGrow).toList();
    }
  }

  /** One pass over all items. Returns whether a label moved. */
  private boolean place() {
    boolean hasMoved = false;
    long address = base;
    long stored = 0;
    for (Section section : sections) {
      // A section that is not loaded has only offsets, as every section of an object has.
      boolean startsAtZero =
          section.kind == Section.Kind.NOT_LOADED || unit.output == Output.OBJECT;
      long origin = startsAtZero ? 0 : base;
      long largest =
          unit.output == Output.OBJECT && section.traits.holdsOnlyZeros()
              ? LARGEST_ZEROS
              : LARGEST_IMAGE - (unit.output == Output.OBJECT ? stored : 0);
      address = startsAtZero ? 0 : address;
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
        if (address - origin > largest) {
          long limit = largest == LARGEST_ZEROS ? LARGEST_ZEROS : LARGEST_IMAGE;
          throw new SourceError(
              item.start, item.start, "the program is larger than " + (limit >> 20) + " MiB");
        }
      }
      section.size = address - section.address;
      stored += section.traits.holdsOnlyZeros() ? 0 : section.size;
      imageSize = startsAtZero ? imageSize : address - base;
    }
    return hasMoved;
  }

  // A later label may have no address yet, so an error is reported only when the image is written.
  private long sizeOrZero(Item.Fill fill, Section section) {
    try {
      return FillSizes.of(fill, section, evaluator);
    } catch (SourceError reportedLater) {
      return 0;
    }
  }
}
