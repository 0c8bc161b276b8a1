package dev.jtblgen.tools.internal;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSegment;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * A run of bytes to disassemble, and what is known of its addresses.
 *
 * @param name the section's; empty if there is none
 * @param labels the symbols that a pc-relative operand in this code may refer to, by address
 * @param isData from each address on, whether the bytes are data
 * @param relocations a text for each, by address
 */
record MachineCode(
    String name,
    long address,
    Bytes bytes,
    NavigableMap<Long, List<String>> labels,
    NavigableMap<Long, Boolean> isData,
    NavigableMap<Long, List<String>> relocations) {

  /** Bytes of which nothing else is known. */
  static MachineCode raw(Bytes bytes, long address) {
    return new MachineCode("", address, bytes, byAddress(), byAddress(), byAddress());
  }

  private static <T> NavigableMap<Long, T> byAddress() {
    return new TreeMap<>(Long::compareUnsigned);
  }

  /** The executable sections of a file, or its executable segments if it has no sections. */
  static List<MachineCode> of(ElfFile file, ObjectFormat format) throws MalformedObjectException {
    // If the description states no ELF machine number, files with any number are accepted.
    if (format.header(ElfHeader.RELOCATABLE, 0).machine() != 0) {
      format.requireMachine(file.header());
    }
    if (file.sections().isEmpty()) {
      return file.segments().stream()
          .filter(it -> it.type() == ElfSegment.LOAD && (it.flags() & ElfSegment.EXECUTE) != 0)
          .map(it -> raw(it.data(), it.address()))
          .toList();
    }
    Map<Integer, UnaryOperator<String>> texts = format.relocationTexts(file);
    boolean isObject = file.header().type() == ElfHeader.RELOCATABLE;
    NavigableMap<Long, List<String>> shared = byAddress();
    Map<Integer, MachineCode> byIndex = new TreeMap<>();
    for (int index = 0; index < file.sections().size(); index++) {
      ElfSection section = file.sections().get(index);
      if (section.has(ElfSection.EXECUTE) && section.data().size() > 0) {
        byIndex.put(
            index,
            new MachineCode(
                section.name(),
                isObject ? 0 : section.address(),
                section.data(),
                isObject ? byAddress() : shared,
                byAddress(),
                isObject ? relocations(file, section, texts) : byAddress()));
      }
    }
    addSymbols(file, format, byIndex);
    return List.copyOf(byIndex.values());
  }

  private static void addSymbols(ElfFile file, ObjectFormat format, Map<Integer, MachineCode> all) {
    Map<Integer, List<ElfSymbol>> variables = new HashMap<>();
    for (ElfSymbol symbol : file.symbols()) {
      MachineCode code = all.get(symbol.section());
      long address = format.addressOf(symbol);
      if (code == null || symbol.type() == ElfSymbol.SECTION || symbol.name().isEmpty()) {
        continue;
      }
      if (symbol.isLocal() && symbol.name().matches("\\$[a-z](\\..*|rv.*)?")) {
        code.isData.put(address, symbol.name().startsWith("$d"));
      } else if (isShown(symbol, file)) {
        code.labels.computeIfAbsent(address, key -> new ArrayList<>()).add(symbol.name());
      }
      if (symbol.type() == ElfSymbol.OBJECT && symbol.size() > 0) {
        variables.computeIfAbsent(symbol.section(), key -> new ArrayList<>()).add(symbol);
      }
    }
    // Where no mapping symbol tells data from code, the symbols of variables do.
    all.forEach(
        (index, code) -> {
          List<ElfSymbol> own =
              code.isData.isEmpty() ? variables.getOrDefault(index, List.of()) : List.of();
          own.forEach(it -> code.isData.put(it.value() + it.size(), false));
          own.forEach(it -> code.isData.put(it.value(), true));
        });
  }

  /** An assembler's own labels matter only in an object, whose relocations may name them. */
  private static boolean isShown(ElfSymbol symbol, ElfFile file) {
    return !symbol.name().startsWith(".L") || file.header().type() == ElfHeader.RELOCATABLE;
  }

  private static NavigableMap<Long, List<String>> relocations(
      ElfFile file, ElfSection section, Map<Integer, UnaryOperator<String>> texts) {
    NavigableMap<Long, List<String>> all = byAddress();
    for (ElfRelocation each : section.relocations()) {
      long addend = each.addend().orElse(0);
      String whole = nameOf(file, each.symbol()) + (addend == 0 ? "" : "%+d".formatted(addend));
      UnaryOperator<String> text =
          texts.getOrDefault(each.type(), it -> "relocation " + each.type() + " " + it);
      all.computeIfAbsent(each.offset(), key -> new ArrayList<>()).add(text.apply(whole).strip());
    }
    return all;
  }

  private static String nameOf(ElfFile file, int index) {
    if (index == ElfRelocation.NO_SYMBOL) {
      return "";
    }
    ElfSymbol symbol = file.symbols().get(index);
    return symbol.type() == ElfSymbol.SECTION && symbol.section() >= 0
        ? file.sections().get(symbol.section()).name()
        : symbol.name();
  }
}
