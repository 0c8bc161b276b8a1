package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a kernel's directives demand of a launch, and what the kernel learns of the launch. */
class PtxLaunchTest {
  /** A kernel that stores the registers; the last block's values remain. */
  private static String storing(String directives, String... registers) {
    String body =
        IntStream.range(0, registers.length)
            .mapToObj(i -> "mov.u32 r, %s; st.u32 [out+%d], r;".formatted(registers[i], 4 * i))
            .collect(Collectors.joining());
    return Programs.ptx("", body).replace("buffer) {", "buffer) " + directives + " {");
  }

  private static Launch launch(String keys, int words) {
    String json = "{'kernel':'k','block':[1],%s,'args':[{'type':'u32','count':%d}]}";
    return Launch.parse("l", json.formatted(keys, words).replace('\'', '"'));
  }

  private static long[] read(String directives, String keys, String... registers) {
    // Every block stores, and the last one's values stay.
    return new Simulator()
        .withRaceDetection(false)
        .run("test", storing(directives, registers), launch(keys, registers.length))
        .buffer(0)
        .toLongArray();
  }

  @Test
  void theEnvironmentDescribesAnOpenClLaunch() {
    String[] registers = IntStream.range(0, 10).mapToObj(i -> "%envreg" + i).toArray(String[]::new);
    assertThat(read("", "'grid':[3],'offset':[4294967295,7]", registers))
        .isEqualTo(new long[] {0, 0, 0, 0xFFFFFFFFL, 7, 0, 3, 1, 1, 2});
    assertThat(read("", "'grid':[1]", "%envreg31")[0]).isNotEqualTo(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .explicitcluster .reqnctapercluster 2, 3                   | 'grid':[8,3]
          .explicitcluster .maxclusterrank 6                         | 'grid':[8,3],'cluster':[2,3]
          .reqntid 1 .reqnctapercluster 2, 3, 1 .blocksareclusters   | 'grid':[4]
          """)
  void blocksFormClusters(String directives, String keys) {
    assertThat(
            read(
                directives,
                keys,
                "%nctaid.x",
                "%nclusterid.x",
                "%clusterid.x",
                "%cluster_nctaid.y",
                "%cluster_ctaid.y",
                "%cluster_ctarank",
                "%cluster_nctarank"))
        .isEqualTo(new long[] {8, 4, 3, 3, 2, 5, 6});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .reqnctapercluster 2 | 'grid':[3]               | not made of whole clusters
          .reqnctapercluster 0 | 'grid':[3]               | not made of whole clusters
          .reqnctapercluster 2 | 'grid':[4],'cluster':[4] | cluster (4,1,1) breaks this bound
          .maxclusterrank 2    | 'grid':[4],'cluster':[4] | cluster (4,1,1) breaks this bound
          .explicitcluster     | 'grid':[4]               | must give a "cluster"
          .blocksareclusters   | 'grid':[4]               | needs .reqntid and .reqnctapercluster
          """)
  void refusesALaunchThatBreaksADirective(String directive, String keys, String reason) {
    Programs.assertFails(storing(directive), launch(keys, 1), directive, reason);
  }

  @Test
  void aPointerParameterNamesItsSpaceAndAlignment() {
    String program = Programs.ptx("", "and.b64 d, out, 4095; add.u64 d, d, 1; st.u64 [out], d;");
    Launch launch = Programs.launch(1, ElementType.U64, 1);
    String aligned = program.replace(".u64 buffer", ".u64 .ptr .global .align 4096 buffer");
    assertThat(Programs.run(aligned, launch).buffer(0).getLong(0)).isEqualTo(1);
    String shared = program.replace(".u64 buffer", ".u64 .ptr .shared .align 1 buffer");
    Programs.assertFails(shared, launch, "buffer", "points to shared memory");
  }

  @Test
  void commonAndManagedVariablesAreGlobal() {
    String module =
        ".common .global .align 4 .u32 c; .visible .global .attribute(.managed) .align 4 .u32 m = 5;";
    String body = "ld.global.u32 r, [c]; ld.global.u32 r2, [m]; st.v2.u32 [out], {r, r2};";
    assertThat(Programs.words(Programs.ptx(module, body), 1, 2)).isEqualTo(new long[] {0, 5});
    Launch launch = Programs.launch(1, ElementType.U32, 1);
    Programs.assertFails(Programs.ptx(".common .shared .u32 c;", ""), launch, ".common", "global");
  }

  @Test
  void aNoreturnFunctionMustNotReturn() {
    Launch launch = Programs.launch(1, ElementType.U32, 1);
    String exits = Programs.ptx(".func f() .noreturn { exit; }", "call f, (); st.u32 [out], 1;");
    assertThat(Programs.words(exits, 1, 1)).isEqualTo(new long[] {0});
    Programs.assertFails(exits.replace("exit;", "ret;"), launch, "ret;", ".noreturn");
    String indirect = "shape: .callprototype ()_ () .noreturn; mov.u64 d, f; call d, (), shape;";
    Programs.assertFails(Programs.ptx(".func f() { ret; }", indirect), launch, "ret;", ".noreturn");
  }
}
