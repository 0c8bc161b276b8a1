package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What jmc does with many instructions, and with a target that lacks a hook. */
final class DisassemblyTest {
  private static final String NOP = "0x13 0 0 0\n";

  @Test
  void manyPagesKeepTheirOrder() {
    StringBuilder input = new StringBuilder();
    StringBuilder listing = new StringBuilder();
    List<String> warnings = new ArrayList<>();
    for (int value = 0; value < 12 * Pages.LENGTH; value++) {
      input.append(
          "0x37 "
              + ((value & 15) << 4 | 5)
              + " "
              + ((value >> 4) & 255)
              + " "
              + (value >> 12)
              + " ");
      listing.append("\tlui\ta0, " + value + "\n");
      if (value % 100 == 0) {
        warnings.add("<stdin>:1:" + (input.length() + 1));
        input.append("255 255 255 255 ");
      }
    }
    JmcRun run = JmcRun.rv32(input.toString(), "--disassemble");
    assertThat(run.output()).isEqualTo(listing.toString());
    assertThat(
            run.errors()
                .lines()
                .filter(it -> it.startsWith("<"))
                .map(it -> it.substring(0, it.indexOf(": ")))
                .toList())
        .isEqualTo(warnings);
  }

  @Test
  void aLineIsReusedOnlyForTheSameBytes() throws IOException {
    RecentLines recent = new RecentLines();
    byte[] zeros = new byte[8];
    recent.keep(RecentLines.keyOf(zeros, 0, 2), "two".getBytes(UTF_8), 2);
    recent.keep(RecentLines.keyOf(zeros, 0, 8), "eight".getBytes(UTF_8), 8);
    Page page = new Page();
    assertThat(recent.copy(RecentLines.keyOf(zeros, 3, 2), page)).isEqualTo(2);
    assertThat(recent.copy(RecentLines.keyOf(zeros, 0, 4), page)).isEqualTo(RecentLines.ABSENT);
    assertThat(recent.copy(RecentLines.keyOf(zeros, 0, 8), page)).isEqualTo(RecentLines.ABSENT);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    page.writeTo(out, out);
    assertThat(out.toString(UTF_8)).isEqualTo("two");
  }

  @Test
  void aFileIsWrittenOnlyIfAllIsWell(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.s");
    assertThat(JmcRun.rv32(NOP, "--disassemble", "-o", file.toString()).status()).isEqualTo(0);
    assertThat(JmcRun.rv32(NOP + NOP + "[1]", "--disassemble", "-o", file.toString()).status())
        .isEqualTo(1);
    assertThat(Files.readString(file)).isEqualTo("\tnop\n");
    assertThat(folder.toFile().list()).hasLength(1);
  }

  @Test
  void aTabAtATabStopHasNoWidth() {

    MachineInstruction any =
        new Decoder(table()).decode(new byte[] {0x13, 0, 0, 0}, 0, 4).orElseThrow().instruction();
    byte[] line =
        new Listing(it -> "fcvt.w.s\ta0, fa0, rtz", Optional.of("#"))
            .line(any, new byte[] {1}, 0, 1);
    assertThat(new String(line, UTF_8))
        .isEqualTo("\tfcvt.w.s\ta0, fa0, rtz                    # encoding: [0x01]\n");
  }

  @Test
  void aMissingHookCostsOnlyItsInstruction() {
    Listing listing =
        new Listing(
            instruction -> {
              if (instruction.opcode().name().equals("LUI")) {
                throw new MissingHookException("Hooks.printUpper");
              }
              return "fine";
            },
            Optional.empty());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    WrittenBytes input = new WrittenBytes(SourceFile.of("f", NOP + "0x37 5 0 0\n" + NOP));
    try (Pages pages = new Pages(out, Console.of(InputStream.nullInputStream(), out, err))) {
      new Disassembly(new Decoder(table()), listing, input).printTo(pages);
      assertThat(pages.finish()).isFalse();
    }
    assertThat(out.toString(UTF_8)).isEqualTo("\tfine\n\tfine\n");
    assertThat(err.toString(UTF_8))
        .startsWith("f:2:1: error: cannot print LUI: the hook Hooks.printUpper is not implemented");
  }

  @Test
  void aMissingHookInAListingIsReportedAtItsStatement() {
    Listing listing =
        new Listing(
            instruction -> {
              throw new MissingHookException("Hooks.print");
            },
            Optional.empty());
    SourceFile source = SourceFile.of("f", "nop\nnop\ntop:  j top\n");
    Program program = new Assembler(table()).assemble(source.bytes(), 0);
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    OutputStream out = OutputStream.nullOutputStream();
    try (Pages pages = new Pages(out, Console.of(InputStream.nullInputStream(), out, err))) {
      pages.addAll(program.listing(), (line, page) -> listing.add(line, source, page));
      assertThat(pages.finish()).isFalse();
    }
    assertThat(err.toString(UTF_8))
        .containsMatch(
            "(?s)^f:1:1: error: cannot print ADDI.*f:2:1: error.*f:3:7: error: cannot print JAL");
  }

  private static AssemblyTable table() {
    return JmcRun.load(JmcRun.RV32).tables("", "").assembly().orElseThrow();
  }
}
