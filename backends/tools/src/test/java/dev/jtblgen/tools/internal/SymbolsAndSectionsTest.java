package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.RefusalsTest.RV32;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a machine's output tells the linker, as llvm-readelf sees it. */
class SymbolsAndSectionsTest {
  @TempDir Path folder;

  private String elfOf(String module) throws IOException {
    JllcRun run = JllcRun.jllc(module, RV32);
    assertThat(run.errors()).isEmpty();
    Path object = folder.resolve("m.o");
    Path source = Files.writeString(folder.resolve("m.s"), run.output());
    Oracles.Run assembled =
        Oracles.run(
            Oracles.program("llvm-mc-22"),
            "-triple=riscv32",
            "-filetype=obj",
            source,
            "-o",
            object);
    assertThat(assembled.errors()).isEmpty();
    return Oracles.run(Oracles.program("llvm-readelf-22"), "-S", "-s", object).output();
  }

  @Test
  void aSectionHasTheFlagsThatAllItsMembersNeed() throws IOException {
    String elf =
        elfOf(
            """
            @a = constant i32 1, section "table"
            @b = constant i32 1, section "mixed"
            @c = global i32 1, section "mixed"
            @d = constant i32 1, section ".rodata"
            @e = constant i32 1, section ".data"
            @g = constant i32 1, section "boot"
            define void @f() section "boot" { ret void }
            """);
    assertThat(elf).containsMatch("table +PROGBITS.* A ");
    assertThat(elf).containsMatch("mixed +PROGBITS.* WA ");
    assertThat(elf).containsMatch("\\.rodata +PROGBITS.* A ");
    assertThat(elf).containsMatch("\\.data +PROGBITS.* WA ");
    assertThat(elf).containsMatch("boot +PROGBITS.* AX ");
  }

  @Test
  void visibilityLinkageAndAlignmentReachTheObject() throws IOException {
    String elf =
        elfOf(
            """
            target datalayout = "e-p:32:32-Fi256"
            @hidden = hidden global ptr @outside
            @outside = external hidden global i32
            @shared = common global [3 x i32] zeroinitializer, align 8
            @first = global i8 1, section "pairs"
            @pair = global { i32, i32 } { i32 1, i32 2 }, section "pairs"
            define protected void @f() { ret void }
            """);
    assertThat(elf).containsMatch("GLOBAL HIDDEN +\\d+ hidden");
    assertThat(elf).containsMatch("GLOBAL HIDDEN +UND outside");
    assertThat(elf).containsMatch("GLOBAL PROTECTED +\\d+ f");
    assertThat(elf).containsMatch("00000008 +12 OBJECT +GLOBAL DEFAULT +COM shared");
    assertThat(elf).containsMatch("00000008 +8 OBJECT +GLOBAL DEFAULT +\\d+ pair");
    assertThat(elf).containsMatch("\\.text +PROGBITS.* 32\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@v = global i32 1, section \".rodata\" | it is not writable",
        "@v = global i32 1, section \".bss.mine\" | can hold only zeros",
        "@v = global i32 1, section \"s\" define void @f() section \"s\" { ret void } | it is not executable"
      })
  void whatASectionCannotHoldIsRefused(String module, String cause) {
    assertThat(JllcRun.jllc(module, RV32).errors())
        .containsMatch("^<stdin>:1:\\d+: error: .*" + cause);
  }

  private JllcRun compileWith(String lets, String more, String module) throws IOException {
    Path examples = Oracles.root().resolve("examples/rv32/src/main/resources");
    String description =
        Files.readString(examples.resolve("RV32.td"))
            .replace("def RV32 : Target, Machine {", more + "def RV32 : Target, Machine {" + lets);
    Path file = Files.writeString(folder.resolve("Edited.td"), description);
    return JllcRun.jllc(module, "--td", file.toString(), "-I", examples.toString());
  }

  @Test
  void aDescriptionAddsWhatItHonours() throws IOException {
    String module =
        "define arm_aapcscc i8 @f(ptr addrspace(7) %p) { %v = load i8, ptr addrspace(7) %p ret i8 %v }";
    String lets = "let Conventions = [\"arm_aapcscc\"]; let AddressSpaces = [7];";
    assertThat(JllcRun.jllc(module, RV32).status()).isEqualTo(1);
    assertThat(compileWith(lets, "", module).output()).contains("lbu\ta0, 0(a0)");
  }

  @Test
  void aBigEndianMachineHasTheHighWordFirst() throws IOException {
    JllcRun run =
        compileWith(
            "let InstructionSet = Big;",
            "def Big : InstrInfo { let isBigEndian = true; }",
            "@v = global i64 4294967298");
    assertThat(run.output()).contains(".4byte 1\n\t.4byte 2\n");
  }
}
