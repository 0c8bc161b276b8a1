package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Register pairs and separate memories, on a machine with an accumulator and one pointer. */
final class SmallMachinesTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final Path DESCRIPTION = MACHINES.resolve("Pairs.td");

  @TempDir Path folder;

  private static JllcRun compile(String module) {
    return JllcRun.jllc(module, "--td", DESCRIPTION.toString());
  }

  @Test
  void aProgramGivesTheChecksumOfClangsCode() throws IOException {
    CrossTools tools = new CrossTools(Platform.AVR, folder);
    Path source = MACHINES.resolve("bytes.c");
    Path main =
        tools.object(
            tools.file(
                ".c",
                """
                void random_kernel(unsigned long long *), report(unsigned long long);
                int main(void) { unsigned long long sum; random_kernel(&sum); report(sum); return 0; }
                """));
    JllcRun compiled = compile(Files.readString(tools.ir(source, "-DROUTINES")));
    assertThat(compiled.errors()).isEmpty();
    assertThat(tools.run(main, tools.assemble(compiled.output())))
        .isEqualTo(tools.run(main, tools.object(source)));
  }

  @Test
  void aMemoryHasItsOwnSectionAndWidthOfPointers() {
    String assembly =
        compile(
                """
                @bytes = addrspace(2) global [2 x i8] zeroinitializer
                @both = global <{ ptr addrspace(2), i8 }> <{ ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @bytes, i8 1), i8 7 }>
                """)
            .output();
    assertThat(assembly).containsMatch("(?s)\\.section \\.internal,\"aw\".*bytes:");
    assertThat(assembly).contains("both:\n\t.byte bytes+1\n\t.byte 7\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%x = load atomic i8, ptr addrspace(2) %p seq_cst, align 1 | has only plain loads and stores",
        "%x = alloca i8, addrspace(2) | does not hold the stack",
        "call void @f(ptr addrspace(2) byval(i8) %p) | cannot hold an argument that is passed by value"
      })
  void whatAMemoryCannotDoIsRefusedInItsPlace(String instruction, String reason) {
    assertThat(
            compile("define void @f(ptr addrspace(2) %p) {\n  " + instruction + "\n  ret void\n}\n")
                .errors())
        .contains(":2:3: error: address space 2, the memory 'Internal', " + reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "def M : MemorySpace<3, \".m\">; | add a pattern for (LoadFrom<M, i8> $address)",
        "def M : MemorySpace<2, \".m\">; | that no other has",
        "def M : MemorySpace<3, \".m\"> { let PointerType = i32; } def : LoadFrom<M, i8>; | that an allocatable register class holds",
        "def P : I<(outs Word:$d), (ins), \"\">, Steps<[(LD (low $d), R18)]>; | may be IX, which has no such part",
        "def P : I<(outs Halved:$d), (ins), \"\">, Steps<[(SRL (low $d), (low $d))]>; | is in 'A', which lacks R30",
        "def P : I<(outs Byte:$d), (ins imm8:$k), \"\">, Steps<[(LD $d, (low $k))]>; | 'low' takes one register",
        "def P : I<(outs Byte:$d), (ins), \"\">, Steps<[(LD_CONSTANT $d, (add $d, 1))]>; | as in (add $offset, 1)"
      })
  void aMistakeIsFoundInTheDescription(String addition, String message) throws IOException {
    Path edited =
        Files.writeString(folder.resolve("Edited.td"), "include \"Pairs.td\"\n" + addition + "\n");
    String errors = JllcRun.jllc("", "--td", edited.toString(), "-I", MACHINES.toString()).errors();
    assertThat(errors).containsMatch("Edited\\.td:2:\\d+: error: ");
    assertThat(errors).contains(message);
  }
}
