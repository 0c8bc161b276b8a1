package dev.jtblgen.mc.object;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ElfFileTest {
  private static final String SOURCE =
      """
      .section .text.f,"axG",%progbits,f,comdat
      .weak f
      f: .long elsewhere + 8, local
      .data
      local: .long f
      .comm shared, 16, 8
      .globl number
      number = 42
      .section .debug_str
      .fill 400, 1, 7
      """;

  @TempDir Path folder;

  /** Has one of everything, with the local symbol first, as a file has it. */
  private static ElfFile sample(boolean is64Bit, boolean isBigEndian) {
    ByteOrder order = isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    List<ElfRelocation> relocations =
        List.of(
            new ElfRelocation(0, 1, 2, OptionalLong.empty()),
            new ElfRelocation(4, 2, 0, OptionalLong.of(-4)),
            new ElfRelocation(4, 0, ElfRelocation.NO_SYMBOL, OptionalLong.of(0)));
    long code = ElfSection.ALLOC | ElfSection.EXECUTE | ElfSection.GROUP;
    return new ElfFile(
        new ElfHeader(is64Bit, order, 0, ElfHeader.RELOCATABLE, 243, 1, 0),
        List.of(
            ElfSection.of(".text.f", code, 4, new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, relocations),
            ElfSection.zeros(".bss", ElfSection.ALLOC | ElfSection.WRITE, 16, 1 << 20)),
        List.of(
            new ElfSymbol("größe", 8, 4, ElfSymbol.LOCAL, ElfSymbol.OBJECT, 0, 1),
            new ElfSymbol("f", 0, 8, ElfSymbol.WEAK, ElfSymbol.FUNCTION, ElfSymbol.HIDDEN, 0),
            new ElfSymbol("g", 0, 0, ElfSymbol.GLOBAL, 0, 0, ElfSymbol.UNDEFINED),
            new ElfSymbol("n", 0xfffffff0L, 0, ElfSymbol.GLOBAL, 0, 0, ElfSymbol.ABSOLUTE),
            new ElfSymbol("c", 8, 24, ElfSymbol.GLOBAL, ElfSymbol.OBJECT, 0, ElfSymbol.COMMON)),
        List.of(new ElfGroup(1, true, List.of(0))),
        List.of(
            new ElfSegment(ElfSegment.LOAD, 6, 0x2010, 0x400, 9, 16, Bytes.of(new byte[] {9}))));
  }

  private static ElfFile read(byte[] bytes) throws MalformedObjectException {
    return ElfFile.read(Bytes.of(bytes));
  }

  private String readelf(ElfFile file, String flag) throws IOException {
    Path path = Files.write(folder.resolve("ours.o"), file.write());
    Oracles.Run run = Oracles.run(Oracles.program("llvm-readelf-22"), flag, path);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void readsWhatItWrites(boolean is64Bit, boolean isBigEndian) throws Exception {
    ElfFile file = sample(is64Bit, isBigEndian);
    assertThat(read(file.write())).isEqualTo(file);
    assertThat(readelf(file, "--all")).containsMatch("WEAK +HIDDEN +2 f");
  }

  @Test
  void writesLocalSymbolsFirst() throws Exception {
    ElfFile file = sample(false, false);
    List<ElfSymbol> symbols = new ArrayList<>(file.symbols());
    symbols.add(0, symbols.remove(2));
    ElfFile written =
        read(new ElfFile(file.header(), file.sections(), symbols, List.of(), List.of()).write());
    assertThat(written.symbols().get(0).name()).isEqualTo("größe");
    assertThat(
            written.sections().get(0).relocations().stream()
                .limit(2)
                .map(each -> written.symbols().get(each.symbol()).name()))
        .containsExactly("f", "g")
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"armv7", "powerpc", "x86_64", "powerpc64"})
  void readsLlvmsObjects(String triple) throws Exception {
    Path object = folder.resolve("theirs.o");
    Oracles.run(
        Oracles.program("llvm-mc-22"),
        "-triple=" + triple + "-linux",
        "-filetype=obj",
        "--compress-debug-sections=zlib",
        Files.writeString(folder.resolve("a.s"), SOURCE),
        "-o",
        object);
    ElfFile file = read(Files.readAllBytes(object));
    ElfSection code = file.section(".text.f").orElseThrow();
    ElfRelocation first = code.relocations().get(0);
    assertThat(file.symbols().get(first.symbol()).name()).isEqualTo("elsewhere");
    assertThat(first.addend().orElse(code.data().number(0, 4, file.header().byteOrder())))
        .isEqualTo(8);
    assertThat(file.groups().get(0).sections()).containsExactly(file.sections().indexOf(code));
    assertThat(file.symbol("number").orElseThrow().value()).isEqualTo(42);
    assertThat(file.symbol("shared").orElseThrow().section()).isEqualTo(ElfSymbol.COMMON);
    assertThat(file.section(".debug_str").orElseThrow().data().text()).isEqualTo("\7".repeat(400));
    assertThat(read(file.write())).isEqualTo(file);
    assertThat(readelf(file, "--all")).contains("COMDAT group section");
  }

  @Test
  void holdsMoreSectionsThanTheHeaderCanCount() throws Exception {
    List<ElfSection> sections = new ArrayList<>();
    for (int i = 0; i < 66000; i++) {
      sections.add(ElfSection.zeros(".bss", ElfSection.ALLOC, 1, i));
    }
    var last = new ElfSymbol("last", 0, 0, ElfSymbol.GLOBAL, 0, 0, 65999);
    var file =
        new ElfFile(sample(false, false).header(), sections, List.of(last), List.of(), List.of());
    assertThat(read(file.write()).equals(file)).isTrue();
    assertThat(readelf(file, "--symbols")).contains("66000 last");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusesEveryTruncation(boolean is64Bit) {
    Bytes whole = Bytes.of(sample(is64Bit, false).write());
    for (int size = 0; size < whole.size(); size++) {
      Bytes part = whole.slice(0, size);
      assertThat(assertThrows(MalformedObjectException.class, () -> ElfFile.read(part)))
          .hasMessageThat()
          .contains(size < 4 ? "not an ELF file" : "truncated");
    }
  }

  @Test
  void aDamagedFileIsRefusedOrHasValidIndices() {
    var random = new Random(21);
    int refused = 0;
    int rounds = 4000 * Integer.getInteger("jtblgen.fuzz", 1);
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = sample(random.nextBoolean(), random.nextBoolean()).write();
      for (int count = 1 + random.nextInt(6); count > 0; count--) {
        int[] values = {0, 1, 8, 0x7f, 0x80, 0xff, random.nextInt(20), random.nextInt()};
        bytes[random.nextInt(bytes.length)] = (byte) values[random.nextInt(values.length)];
      }
      try {
        checkIndices(read(bytes));
      } catch (MalformedObjectException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(rounds / 10);
    assertThat(refused).isLessThan(rounds * 9 / 10);
  }

  private static void checkIndices(ElfFile file) {
    int sections = file.sections().size();
    int symbols = file.symbols().size();
    file.symbols().forEach(symbol -> assertThat(symbol.section()).isLessThan(sections));
    for (ElfSection section : file.sections()) {
      assertThat(section.link()).isLessThan(sections);
      section.relocations().forEach(each -> assertThat(each.symbol()).isLessThan(symbols));
    }
    for (ElfGroup group : file.groups()) {
      assertThat(group.signature()).isLessThan(symbols);
      group.sections().forEach(member -> assertThat(member).isLessThan(sections));
    }
  }
}
