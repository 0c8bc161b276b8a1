package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares our objects with llvm-mc's, and our relocating with ld.lld's. */
final class ObjectsAgreementTest {
  private static final Path SOURCES = Oracles.root().resolve("backends/tools/src/test/objects");

  /** Sections, and the symbols that the sources leave undefined. */
  private static final Map<String, Long> ADDRESSES =
      new TreeMap<>(
          Map.of(
              ".text", 0x1000L,
              ".other", 0x1800L,
              ".data", 0x2000L,
              ".tdata", 0x3000L,
              "nearest", 0x1020L,
              "near", 0x1104L,
              "small", 0x15L,
              "wide", 0x7765_4FFCL));

  private static final Map<String, AssemblyTable> TABLES = new ConcurrentHashMap<>();

  @TempDir Path folder;

  private static Path description(String name) {
    return Oracles.root()
        .resolve(
            "examples/%s/src/main/resources/%s.td".formatted(name.toLowerCase(Locale.ROOT), name));
  }

  private static AssemblyTable table(String name) {
    return TABLES.computeIfAbsent(name, key -> Placement.table(description(key)));
  }

  private Path succeed(String program, Object... arguments) throws IOException {
    Path output = Files.createTempFile(folder, "", ".out");
    List<Object> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("-o", output));
    Oracles.Run run = Oracles.run(Oracles.program(program), all.toArray());
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return output;
  }

  private Path llvm(String source, String flags) throws IOException {
    List<Object> arguments = new ArrayList<>(List.of(flags.split(" ")));
    arguments.add("-filetype=obj");
    arguments.add(Files.writeString(folder.resolve("source.s"), source));
    return succeed("llvm-mc-22", arguments.toArray());
  }

  private static ElfFile read(Path file) throws IOException, MalformedObjectException {
    return ElfFile.read(Bytes.of(Files.readAllBytes(file)));
  }

  /** Writes an object, of which llvm-readelf must have no complaint. */
  private Path write(ElfFile object) throws IOException {
    Path file = Files.write(Files.createTempFile(folder, "", ".o"), object.write());
    assertThat(Oracles.run(Oracles.program("llvm-readelf-22"), "-a", file).errors()).isEmpty();
    return file;
  }

  private Placement linkedByLld(Path object) throws IOException, MalformedObjectException {
    String script =
        ADDRESSES.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(
                it ->
                    (it.getKey().startsWith(".") ? "%1$s %2$s : { *(%1$s) }" : "%s = ABSOLUTE(%s);")
                        .formatted(it.getKey(), it.getValue()))
            .collect(joining("\n", "SECTIONS {\n", "\n}\n"));
    Path file = Files.writeString(folder.resolve("script.ld"), script);
    Map<String, String> contents = new TreeMap<>();
    for (ElfSection each :
        read(succeed("ld.lld-22", "--no-relax", "-T", file, object)).sections()) {
      if (ADDRESSES.containsKey(each.name())) {
        contents.put(each.name(), HexFormat.of().formatHex(each.data().toArray()));
      }
    }
    return new Placement(contents, List.of());
  }

  @ParameterizedTest
  @CsvSource({
    "RV32, -triple=riscv32",
    "ARM, -triple=armv7a-none-eabi",
    "PowerPC, -triple=powerpc",
    "AVR, -triple=avr -mcpu=atmega2560",
    "MSP430, -triple=msp430"
  })
  void eitherAssemblerWithEitherLinkerGivesTheSameBytes(String name, String flags)
      throws IOException, MalformedObjectException {
    AssemblyTable table = table(name);
    String source = Files.readString(SOURCES.resolve(name + ".s"));
    Path theirs = llvm(source, flags);
    ElfFile ours = Placement.assemble(table, source);
    Placement wanted = linkedByLld(theirs);
    assertThat(wanted.contents().keySet()).containsAtLeast(".text", ".other", ".data");
    assertThat(linkedByLld(write(ours))).isEqualTo(wanted);
    assertThat(Placement.of(table, ours, ADDRESSES)).isEqualTo(wanted);
    assertThat(Placement.of(table, read(theirs), ADDRESSES)).isEqualTo(wanted);
    assertThat(ours.header().machine()).isEqualTo(read(theirs).header().machine());
    assertThat(isRel(ours)).isEqualTo(isRel(read(theirs)));
  }

  private static boolean isRel(ElfFile object) {
    return object.section(".text").orElseThrow().relocations().get(0).addend().isEmpty();
  }

  @Test
  void anAddendTooLargeForItsPlaceGoesInTheTable() throws IOException, MalformedObjectException {
    AssemblyTable table = table("ARM");
    String source = "movw r0, #:lower16:%1$s\nmovt r0, #:upper16:%1$s\nbl near\n";
    ElfFile object = Placement.assemble(table, source.formatted("near+0x12340"));
    Placement wanted = linkedByLld(llvm(source.formatted("0x13444"), "-triple=armv7a-none-eabi"));
    assertThat(linkedByLld(write(object))).isEqualTo(wanted);
    assertThat(Placement.of(table, object, ADDRESSES)).isEqualTo(wanted);
  }

  @Test
  void aCallThroughThePltGoesStraightToTheFunction() throws IOException, MalformedObjectException {
    ElfFile object = read(llvm("bl near+32768@plt", "-triple=powerpc"));
    assertThat(Placement.of(table("PowerPC"), object, ADDRESSES))
        .isEqualTo(linkedByLld(llvm("bl near", "-triple=powerpc")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"+relax", "+relax,+c"})
  void cutsThePaddingOfAnAssemblerThatExpectsRelaxation(String features)
      throws IOException, MalformedObjectException {
    String source =
        """
        start: call near; nop
        .p2align 4
        1: beqz a0, 2f; call near; nop; nop
        .p2align 5
        2: la a0, 1b; j 1b
        .p2align 3
        3: ret
        .data
        .word 2b, 3b - start, 3b - .; .half 2b - 1b; .uleb128 3b - 1b
        """;
    // The compressed forms of these have relocations that RV32IM lacks.
    source =
        features.contains("+c")
            ? source.replace("beqz a0, 2f", "nop").replace("j 1b", "nop")
            : source;
    Path object = llvm(source, "-triple=riscv32 -mattr=" + features);
    Placement ours = Placement.of(table("RV32"), read(object), ADDRESSES);
    assertThat(ours.faults()).isEmpty();
    Placement wanted = linkedByLld(object);
    assertThat(ours.contents().get(".data")).isEqualTo(wanted.contents().get(".data"));
    // Either linker may put the short nop of a gap first.
    assertThat(withoutNops(ours)).isEqualTo(withoutNops(wanted));
  }

  private static String withoutNops(Placement placed) {
    return String.valueOf(placed.contents().get(".text"))
        .replace("13000000", "........")
        .replaceAll("\\G((?:....)*?)0100", "$1....");
  }

  @Test
  void recordsSymbolsAndSectionsAsLlvmDoes() throws IOException, MalformedObjectException {
    String source = Files.readString(SOURCES.resolve("symbols.s"));
    ElfFile ours = read(write(Placement.assemble(table("RV32"), source)));
    assertThat(outline(ours))
        .containsExactlyElementsIn(outline(read(llvm(source, "-triple=riscv32"))));
  }

  private static List<String> outline(ElfFile file) {
    List<String> lines = new ArrayList<>();
    for (ElfSection each : file.sections()) {
      lines.add(
          "%s type %x flags %x entries %s size %s aligned %s link %s %s"
              .formatted(
                  each.name(),
                  each.type(),
                  each.flags(),
                  each.entrySize(),
                  each.size(),
                  each.alignment(),
                  nameOf(file, each.link()),
                  HexFormat.of().formatHex(each.data().toArray())));
    }
    for (ElfSymbol each : file.symbols()) {
      if (each.type() != ElfSymbol.SECTION && !each.name().matches("[.$].*")) {
        String home = nameOf(file, each.section());
        lines.add(each.toString().replaceFirst("section=.*", home));
      }
    }
    file.groups()
        .forEach(
            it ->
                lines.add(
                    file.symbols().get(it.signature()).name()
                        + it.isComdat()
                        + it.sections().stream().map(index -> nameOf(file, index)).toList()));
    return lines;
  }

  private static String nameOf(ElfFile file, int section) {
    return section < 0 ? String.valueOf(section) : file.sections().get(section).name();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-O0 -mcmodel=medany", "-O2 -fcommon -g", "-O2 -fPIC -ffunction-sections"})
  void assemblesWhatClangPrints(String flags) throws IOException, MalformedObjectException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path source = SOURCES.resolve("program.c");
    List<Object> arguments = new ArrayList<>(List.of(flags.split(" ")));
    arguments.addAll(List.of("--target=riscv32-unknown-elf", "-march=rv32im", "-S", source));
    String assembly = Files.readString(succeed("clang-22", arguments.toArray()));
    Path object = write(Placement.assemble(table("RV32"), assembly));
    assertThat(tools.run(object)).isEqualTo(tools.run(tools.object(source)));
  }

  /** The linker is avr-gcc for AVR, and ld.lld for the others. */
  @ParameterizedTest
  @CsvSource({"RV32, RISCV32", "ARM, ARM", "PowerPC, POWERPC", "AVR, AVR"})
  void anotherLinkerTakesWhatWeCompile(String name, Platform platform)
      throws IOException, MalformedObjectException {
    CrossTools tools = new CrossTools(platform, folder);
    Path source = SOURCES.resolve("program.c");
    JllcRun compiled =
        JllcRun.jllc(Files.readString(tools.ir(source)), "--td", description(name).toString());
    assertThat(compiled.errors()).isEmpty();
    Path object = write(Placement.assemble(table(name), compiled.output()));
    assertThat(tools.run(object)).isEqualTo(tools.run(tools.object(source)));
  }
}
