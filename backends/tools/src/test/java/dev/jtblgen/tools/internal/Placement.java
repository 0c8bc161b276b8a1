package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.assembler.Relocatable;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One object, relocated to given addresses.
 *
 * @param contents the bytes of each placed section, in hexadecimal
 */
record Placement(Map<String, String> contents, List<String> faults) {
  static AssemblyTable table(Path description) {
    return JmcRun.load(description).tables("", "").assembly().orElseThrow();
  }

  /** The object of a source, as it is after being written and read. */
  static ElfFile assemble(AssemblyTable table, String source) throws MalformedObjectException {
    Program program = new Assembler(table).assembleObject(source.getBytes(UTF_8));
    assertThat(program.problems()).isEmpty();
    return ElfFile.read(Bytes.of(program.object().write()));
  }

  /** Takes the addresses of the sections and of the undefined symbols, by their names. */
  static Placement of(AssemblyTable table, ElfFile object, Map<String, Long> addresses)
      throws MalformedObjectException {
    Relocatable admitted = new ObjectFormat(table).admit(object);
    ElfFile file = admitted.file();
    Relocatable.Symbols symbols =
        new Relocatable.Symbols() {
          @Override
          public Relocatable.Target resolve(int index) {
            return target(file, file.symbols().get(index), addresses);
          }

          @Override
          public long threadAlignment() {
            return file.section(".tdata").map(ElfSection::alignment).orElse(1L);
          }
        };
    Placement result = new Placement(new TreeMap<>(), new ArrayList<>());
    for (int index = 0; index < file.sections().size(); index++) {
      ElfSection section = file.sections().get(index);
      Long address = addresses.get(section.name());
      if (address != null) {
        byte[] bytes = section.data().toArray();
        admitted
            .relocate(index, bytes, address, symbols)
            .forEach(it -> result.faults.add(it.message()));
        result.contents.put(section.name(), HexFormat.of().formatHex(bytes));
      }
    }
    return result;
  }

  private static Relocatable.Target target(
      ElfFile file, ElfSymbol symbol, Map<String, Long> addresses) {
    if (!symbol.isDefined()) {
      Long address = addresses.get(symbol.name());
      return new Relocatable.Target(address == null ? 0 : address, symbol.type(), address == null);
    }
    ElfSection home = file.sections().get(symbol.section());
    return home.has(ElfSection.TLS)
        ? new Relocatable.Target(symbol.value(), ElfSymbol.TLS, false)
        : new Relocatable.Target(
            requireNonNull(addresses.get(home.name())) + symbol.value(), symbol.type(), false);
  }
}
