package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Big-endian machines of three widths leave the bytes in memory that llc's code for PowerPC does.
 */
class BigEndianTest {
  @TempDir Path folder;

  private String describe(int width, int narrowest) throws IOException {
    return new BigEndianMachine(folder).describe(width, narrowest, "");
  }

  private List<String> run(ByteOrderProgram program, String assembly) throws IOException {
    return new BigEndianMachine(folder).run(assembly, program.resultBytes());
  }

  @ParameterizedTest
  @CsvSource({"16, 8", "32, 32", "64, 8"})
  void memoryHasTheHighestByteFirst(int width, int narrowest) throws IOException {
    String description = describe(width, narrowest);
    for (int seed = 1; seed <= Integer.getInteger("jtblgen.seeds", 1); seed++) {
      ByteOrderProgram program = new ByteOrderProgram(100L * seed + width, width == Integer.SIZE);
      Path module = Files.writeString(folder.resolve("p.ll"), program.text());
      List<String> expected =
          run(
              program,
              BigEndianMachine.tool(
                  "llc-22",
                  "-mtriple=powerpc64-unknown-linux-musl",
                  "-mattr=-altivec",
                  "-O1",
                  module,
                  "-o",
                  "-"));
      for (String level : List.of("-O0", "-O2")) {
        JllcRun run = JllcRun.jllc(program.text(), "--td", description, level);
        assertThat(run.errors()).isEmpty();
        List<String> actual = run(program, run.output());
        for (int index = 0; index < expected.size(); index++) {
          assertWithMessage(
                  "seed %s at %s, offset %s", seed, level, index * ByteOrderProgram.RESULT_BYTES)
              .that(actual.get(index))
              .isEqualTo(expected.get(index));
        }
      }
    }
  }

  @Test
  void anAddressIsInTheLowBytesOfAWiderPointer() throws IOException {
    String module = "target datalayout = \"E-p:32:32\" @p = global ptr @p";
    assertThat(JllcRun.jllc(module, "--td", describe(16, 8)).output())
        .contains("p:\n\t.2byte 0\n\t.2byte p\n");
  }

  @ParameterizedTest
  @CsvSource({"false, true, 22113344", "true, false, 11224433"})
  void instructionsAndDataMayDiffer(boolean instructions, boolean data, String bytes)
      throws IOException {
    String text =
        """
        include "llvm/Target/Target.td"
        def Order : InstrInfo { let isBigEndian = %s; let hasBigEndianData = %s; }
        def Mixed : Target { let InstructionSet = Order; }
        def R : Register<"r">;
        def GPR : RegisterClass<"Mixed", [i16], 16, (add R)>;
        def X : Instruction {
          let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "x"; bits<16> Inst = 0x1122;
        }
        """
            .formatted(instructions, data);
    AssemblyTable table =
        JmcRun.load(Files.writeString(folder.resolve("Mixed.td"), text))
            .tables("", "")
            .assembly()
            .orElseThrow();
    byte[] image = new Assembler(table).assemble("x\n.2byte 0x3344\n".getBytes(UTF_8), 0).image();
    assertThat(HexFormat.of().formatHex(image)).isEqualTo(bytes);
  }

  @Test
  void aBigEndianLayoutNeedsBigEndianData() throws IOException {
    String text =
        Files.readString(Path.of("src/test/machines/Mips.td"))
            .replaceFirst("let StackPointer", "let DataLayout = \"E-p:32:32\"; $0");
    Path description = Files.writeString(folder.resolve("Mips.td"), text);
    assertThat(JllcRun.jllc("", "--td", description.toString()).errors())
        .containsMatch(
            "Mips.td:\\d+:\\d+: error: this layout is big-endian.*let isBigEndian = true");
  }

  @Test
  void aLittleEndianModuleIsRefused() throws IOException {
    assertThat(JllcRun.jllc("target datalayout = \"e\"", "--td", describe(16, 8)).errors())
        .containsMatch("^<stdin>:1:\\d+: error: the module is little-endian, .* give clang");
  }
}
