package dev.jtblgen.mc.internal.relocate;

import static java.util.stream.Collectors.toSet;

import dev.jtblgen.mc.internal.relocate.RelocationType.Write;
import dev.jtblgen.mc.internal.table.TypeDraft.Action;
import dev.jtblgen.mc.internal.table.TypeDraft.Base;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an object so that each relocation stands alone: a place, a symbol and an addend. A
 * linker then needs to know nothing of implicit addends, padding, pairs or a global offset table.
 */
public final class RelocationNormalizer {
  private static final String GOT_SECTION = ".rodata.got";

  /** The types that fill the GOT have numbers that no description can state. */
  private static final int GOT_ADDRESS = -1;

  private static final int GOT_THREAD_OFFSET = -2;

  private record GotKey(int symbol, Base base) {}

  private final Abi abi;
  private final Map<Integer, RelocationType> types;
  private final Set<Integer> withoutAddend;
  private final List<ElfSection> sections;
  private final List<ElfSymbol> symbols;
  private final Map<GotKey, Integer> gotEntries = new HashMap<>();
  private final ElfFile file;

  public RelocationNormalizer(Abi abi, ElfFile object) throws MalformedObjectException {
    abi.requireMachine(object.header());
    int flags = object.header().flags();
    if (((flags ^ abi.elf.flags) & abi.elf.agreedFlags) != 0) {
      throw new MalformedObjectException(
          "it is for another ABI or processor: its ELF flags are 0x%x, which differ from 0x%x in 0x%x"
              .formatted(flags, abi.elf.flags, (flags ^ abi.elf.flags) & abi.elf.agreedFlags));
    }
    this.abi = abi;
    types = abi.typesOf(object);
    withoutAddend =
        abi.elf.types.stream().filter(it -> !it.usesAddend).map(it -> it.number).collect(toSet());
    sections = new ArrayList<>(object.sections());
    symbols = new ArrayList<>(object.symbols());
    sections.replaceAll(this::withAddends);
    for (StatedType each : abi.stated) {
      if (each.draft().action == Action.ALIGN) {
        new AlignmentRelaxer(each.draft(), sections, symbols).cut();
      }
    }
    for (int index = 0; index < object.sections().size(); index++) {
      sections.set(index, withoutIndirection(index));
    }
    file = new ElfFile(object.header(), sections, symbols, object.groups(), object.segments());
  }

  public ElfFile file() {
    return file;
  }

  @Nullable RelocationType typeOf(ElfRelocation relocation) {
    return types.get(relocation.type());
  }

  private ElfSection withAddends(ElfSection section) {
    List<ElfRelocation> kept = new ArrayList<>();
    byte[] bytes = null;
    for (ElfRelocation each : section.relocations()) {
      RelocationType type = typeOf(each);
      if (type != null && type.action() == Action.IGNORE) {
        continue;
      }
      long addend = each.addend().orElse(0);
      if (each.addend().isEmpty() && type != null && type.holdsAddend()) {
        bytes = bytes == null ? section.data().toArray() : bytes;
        boolean isInside = type.liesIn(bytes, each.offset());
        addend = isInside ? type.writes().get(0).readAddend(bytes, (int) each.offset()) : 0;
      }
      kept.add(retargeted(each, each.symbol(), withoutAddend.contains(each.type()) ? 0 : addend));
    }
    return Sections.withRelocations(section, kept);
  }

  private static ElfRelocation retargeted(ElfRelocation relocation, int symbol, long addend) {
    return new ElfRelocation(
        relocation.offset(), relocation.type(), symbol, OptionalLong.of(addend));
  }

  private ElfSection withoutIndirection(int index) throws MalformedObjectException {
    ElfSection section = sections.get(index);
    List<ElfRelocation> all = new ArrayList<>(section.relocations());
    Map<Long, ElfRelocation> distances = new HashMap<>();
    for (int at = 0; at < all.size(); at++) {
      ElfRelocation each = all.get(at);
      RelocationType type = typeOf(each);
      if (type != null && type.base().isInGot()) {
        each = retargeted(each, gotEntry(each.symbol(), type.base()), each.addend().orElseThrow());
        all.set(at, each);
      }
      if (type != null && type.origin() != null && type.base() != Base.PAIRED) {
        distances.put(each.offset(), each);
      }
    }
    for (int at = 0; at < all.size(); at++) {
      RelocationType type = typeOf(all.get(at));
      if (type != null && type.base() == Base.PAIRED) {
        all.set(at, unpaired(all.get(at), type, index, distances));
      }
    }
    return Sections.withRelocations(section, all);
  }

  /**
   * Rewrites the second relocation of a pair, such as {@code %pcrel_lo}, to name the first one's
   * symbol. The distance stays the same.
   */
  private ElfRelocation unpaired(
      ElfRelocation second, RelocationType type, int section, Map<Long, ElfRelocation> distances)
      throws MalformedObjectException {
    ElfSymbol label =
        second.symbol() == ElfRelocation.NO_SYMBOL ? null : symbols.get(second.symbol());
    long addend = second.addend().orElseThrow();
    // The addend of a section symbol locates the label; any other addend is part of the distance.
    long toLabel = label != null && label.type() == ElfSymbol.SECTION ? addend : 0;
    ElfRelocation first =
        label == null || label.section() != section ? null : distances.get(label.value() + toLabel);
    if (first == null) {
      throw new MalformedObjectException(
          "%s at %s+0x%x names no place in its section that has a relative relocation"
              .formatted(type.name(), sections.get(section).name(), second.offset()));
    }
    long between = second.offset() - first.offset();
    return retargeted(
        second, first.symbol(), first.addend().orElseThrow() + between + addend - toLabel);
  }

  /** The symbol of a new constant that holds the symbol's address or its thread-local offset. */
  private int gotEntry(int symbol, Base kind) {
    Base base = kind == Base.GOT_ENTRY ? Base.ADDRESS : Base.THREAD_POINTER_OFFSET;
    return gotEntries.computeIfAbsent(
        new GotKey(symbol, base),
        key -> {
          int size = abi.elf.is64Bit ? Long.BYTES : Integer.BYTES;
          int number = base == Base.ADDRESS ? GOT_ADDRESS : GOT_THREAD_OFFSET;
          Write word = new Write(0, List.of(), BitField.ofData(size * Byte.SIZE, abi.order));
          types.put(
              number,
              new RelocationType(
                  "the entry of the GOT",
                  Action.SET,
                  base,
                  null,
                  List.of(word),
                  true,
                  null,
                  false));
          ElfRelocation filling = new ElfRelocation(0, number, symbol, OptionalLong.of(0));
          sections.add(
              ElfSection.of(GOT_SECTION, ElfSection.ALLOC, size, new byte[size], List.of(filling)));
          symbols.add(
              new ElfSymbol("", 0, 0, ElfSymbol.LOCAL, ElfSymbol.SECTION, 0, sections.size() - 1));
          return symbols.size() - 1;
        });
  }
}
