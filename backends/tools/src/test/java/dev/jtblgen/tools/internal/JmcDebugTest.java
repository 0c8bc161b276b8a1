package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.mc.debug.LineTable;
import dev.jtblgen.mc.debug.SourceLine;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Line tables and call frames in jmc's objects, and the reading of line tables. */
final class JmcDebugTest {
  private static final String EVERY_DIRECTIVE =
      """
      .cfi_sections .debug_frame
      .file 1 "a.c"
      .file 2 "include" "b.h"
      f: .cfi_startproc
      .loc 1 3
      addi sp, sp, -16
      .cfi_adjust_cfa_offset 16
      .cfi_rel_offset ra, 12
      .loc 2 700 5 is_stmt 0 discriminator 300
      nop
      .cfi_remember_state
      .cfi_def_cfa fp, 32
      .cfi_register s1, a0
      .loc 1 0 0 basic_block
      .fill 300, 4, 0x13
      .cfi_undefined s2
      .cfi_same_value 19
      .cfi_escape 0x0e, 48
      .loc 1 2 1 is_stmt 1 epilogue_begin
      nop
      .cfi_restore_state
      .cfi_restore ra
      .cfi_def_cfa_register s1
      .cfi_val_offset s4, -8
      ret
      .cfi_endproc
      .section .text.g,"ax"
      .loc 1 9 prologue_end
      ret
      """;

  @TempDir Path folder;

  private String run(String program, String line) {
    Object[] words =
        Stream.of(line.split(" ", -1)).map(it -> it.replace("~", folder + "/")).toArray();
    Oracles.Run run = Oracles.run(Oracles.program(program), words);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  /** The rows of the line table, its files, and the rows of the table of frames. */
  private List<String> tables(String object) {
    return run("llvm-dwarfdump-22", "--debug-line --debug-frame " + object)
        .lines()
        .filter(line -> line.matches("0x\\w{16} .*|\\s+0x\\w+: CFA.*|\\s+(name|md5_checksum):.*"))
        .map(line -> line.replaceAll("\\s+", " "))
        .toList();
  }

  private void assertAgreesWithLlvm() {
    run("llvm-mc-22", "-triple=riscv32 -mattr=+m -filetype=obj ~p.s -o ~theirs.o");
    assertThat(Tool.run(folder, "jmc --td RV32 -filetype=obj ~p.s -o ~ours.o").errors()).isEmpty();
    assertThat(tables("~ours.o").size()).isGreaterThan(10);
    assertThat(tables("~ours.o")).containsExactlyElementsIn(tables("~theirs.o")).inOrder();
    assertThat(run("llvm-dwarfdump-22", "--verify ~ours.o")).endsWith("No errors.\n");
  }

  @Test
  void everyDirectiveMeansWhatItDoesToLlvm() throws IOException {
    Files.writeString(folder.resolve("p.s"), EVERY_DIRECTIVE);
    assertAgreesWithLlvm();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-gdwarf-4 -O0", "-gdwarf-5 -O2"})
  void takesWhatClangPrintsAndReadsItsLinesAsLlvmDoes(String flags) throws Exception {
    Path source = Debuggee.SOURCES.resolve("frames.c");
    run(
        "clang-22",
        "--target=riscv32 -march=rv32im -mno-relax -S " + flags + " " + source + " -o ~p.s");
    assertAgreesWithLlvm();

    run("ld.lld-22", "-e main ~theirs.o -o ~p");
    ElfFile program = ElfFile.read(Bytes.of(Files.readAllBytes(folder.resolve("p"))));
    Function<String, byte[]> sections =
        name -> program.section(name).map(it -> it.data().toArray()).orElse(new byte[0]);
    LineTable table = LineTable.read(sections, program.header().byteOrder());
    ElfSection text = program.section(".text").orElseThrow();
    List<Long> addresses =
        LongStream.rangeClosed(-1, text.size() / 4)
            .map(it -> text.address() + 4 * it)
            .boxed()
            .toList();
    String asked = String.join(" ", addresses.stream().map(Long::toHexString).toList());
    assertThat(
            addresses.stream().map(it -> table.find(it).map(SourceLine::line).orElse(0L)).toList())
        .isEqualTo(
            run("llvm-addr2line-22", "-e ~p " + asked)
                .lines()
                .map(line -> Long.valueOf(line.replaceFirst(".*:(\\d+).*", "$1")))
                .toList());
    assertThat(table.find(text.address()).orElseThrow().file()).endsWith("frames.c");

    // A damaged table may give any lines, but no failure.
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] damaged = sections.apply(".debug_line");
      damaged[random.nextInt(round % 2 == 0 ? 64 : damaged.length)] = (byte) random.nextInt();
      LineTable.read(
              name -> name.equals(".debug_line") ? damaged : sections.apply(name),
              program.header().byteOrder())
          .find(text.address())
          .ifPresent(line -> assertThat(line.line()).isGreaterThan(0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .loc 1 2                                        | 1:6  | no .file has given the number 1
          .file 1 "a"; .file 1 "b"                        | 1:20 | another file already has the number 1
          .file 1 "a" md5 12                              | 1:17 | expected a checksum
          .file 1 "a"; .loc 1 2 3 soon                    | 1:25 | expected an option of .loc
          .cfi_offset ra, 4                               | 1:1  | must come after a .cfi_startproc
          .cfi_startproc                                  | 1:1  | this function has no .cfi_endproc
          .cfi_startproc; .cfi_startproc; .cfi_endproc    | 1:17 | the function before this has no
          .cfi_startproc; .cfi_restore r99; .cfi_endproc  | 1:30 | expected a register
          .cfi_startproc; .cfi_restore_state; .cfi_endproc | 1:17 | no .cfi_remember_state
          .cfi_startproc; .data; .cfi_endproc             | 1:24 | not in the section of its
          .cfi_startproc; .cfi_lsda 0, x; .cfi_endproc    | 1:17 | no tables for exceptions
          """)
  void mistakesAreLocated(String source, String place, String message) throws IOException {
    Files.writeString(folder.resolve("p.s"), source + "\n");
    Tool run = Tool.run(folder, "jmc --td RV32 -filetype=obj ~p.s -o ~p.o");
    assertThat(run.status()).isEqualTo(1);
    assertWithMessage("%s", run.errors()).that(run.errors().split("error:", -1)).hasLength(2);
    assertThat(run.errors()).contains("p.s:" + place + ": error: ");
    assertThat(run.errors()).contains(message);
  }
}
