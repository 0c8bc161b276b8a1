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

/** Accesses that move their pointer or lack alignment, and the mistakes in describing them. */
class AddressingTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");

  @TempDir Path folder;

  private static String compile(String module, String features) {
    JllcRun run =
        JllcRun.jllc(
            module,
            "--td",
            MACHINES.resolve("Walker.td").toString(),
            "-I" + Oracles.root().resolve("examples/rv32/src/main/resources"),
            "-mattr=" + features);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  private static String bodyOf(String function, String assembly) {
    return assembly.split("(?m)^" + function + ":", -1)[1].split("\\.size", -1)[0];
  }

  /** Each expectation names a function and the modes in its code, in order. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          +by-size,+unaligned | copy_string=post,post sum=post sum_down=down reverse=post,down longs=post,post filter=post rest=folded words=both copy=post,post move=down,down fill=post
          +update             | copy_string=update sum=update sum_down=update strided=stride copy=update,update
          """)
  void loopsMoveTheirPointersAndReportWhatClangsCodeDoes(String features, String expectations)
      throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path source = Oracles.root().resolve("examples/arm/src/test/c/loops.c");
    String assembly =
        compile(Files.readString(tools.ir(source, "-O2", "-fno-unroll-loops")), features);
    assertThat(tools.run(tools.assemble(assembly))).isEqualTo(tools.run(tools.object(source)));
    for (String expectation : expectations.split(" ", -1)) {
      String[] parts = expectation.split("=", -1);
      assertThat(bodyOf(parts[0], assembly))
          .containsMatch("(?s)# " + parts[1].replace(",", ".*# "));
    }
    assertThat(bodyOf("link", assembly)).doesNotContainMatch("sw (\\w+), 0\\(\\1\\).*#");
  }

  @Test
  void onlyTheListedTypesAndOnlyWithTheFeatureNeedNoAlignment() {
    String module =
        """
        define i32 @word(i32 %a, ptr %p) {
          %v = load i32, ptr %p, align 1
          %r = sub i32 %a, %v
          ret i32 %r
        }
        define void @wide(ptr %p, i64 %v) {
          store i64 %v, ptr %p, align 2
          ret void
        }
        define i16 @half(ptr %p) {
          %v = load i16, ptr %p, align 1
          ret i16 %v
        }
        """;
    String with = compile(module, "+by-size,+unaligned");
    assertThat(bodyOf("word", with)).containsMatch("^\\s*lw\\s+a\\d, 0\\(a1\\)\\s+sub");
    assertThat(bodyOf("wide", with)).containsMatch("^\\s*sw.*\\s+sw.*\\s+ret");
    assertThat(bodyOf("half", with)).doesNotContain("lh");
    assertThat(compile(module, "")).doesNotContainMatch("\\b[ls]w\\b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          def : Pat<(i32 (load (post_inc i32:$p, 4))), (LW $p, 0)>; | 'LW' must give back the pointer that it moves: add an output
          def : Pat<(i32 (load (post_inc i32:$p, 4))), (MV (LW $p, 0))>; | $p must be an input of the outermost instruction
          def : Pat<(and (pre_inc i32:$p, 4), i32:$q), (AND $p, $q)>; | 'pre_inc' must be the address of a load or a store
          def : Pat<(i32 (load (pre_inc tglobaladdr:$p, 4))), (LA $p)>; | the pointer of 'pre_inc' must be a variable
          let Constraints = "$n = $p" in def X : I<(outs GPR:$n), (ins GPR:$p), "x", [(set i32:$n, (load (post_inc i32:$p, 4)))]>; | the first output of 'X' must be the value
          def : UnalignedAccess<[i32], 3>; | 3 bytes is not a power of two
          def : UnalignedAccess<[i1]>; | i1 is not a number of 1, 2, 4, 8 or 16 bytes
          def : UnalignedAccess<[]>; | list the types that need less alignment
          """)
  void aMistakeIsFoundInTheDescription(String line, String message) throws IOException {
    String text = Files.readString(MACHINES.resolve("Bare.td"));
    assertRefused(text + "include \"jtblgen/Addressing.td\"\n" + line, message);
  }

  @Test
  void pointersCannotBeOptional() throws IOException {
    assertRefused(
        Files.readString(MACHINES.resolve("Bare.td"))
            .replaceAll("(RegisterClass<.*>);", "$1, Requires<[Predicate<\"false\">]>;"),
        "every subtarget needs registers for pointers");
  }

  private void assertRefused(String description, String message) throws IOException {
    Path edited = Files.writeString(folder.resolve("Edited.td"), description);
    JllcRun run = JllcRun.jllc("", "--td", edited.toString());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).containsMatch("Edited\\.td:\\d+:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }
}
