package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small texts that ask jmc or jsim for work or memory without bound. */
final class HugeInputsTest {
  @TempDir Path folder;

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  @Test
  void spaceThatIsNotLoadedTakesNoMemory() {
    String source = lines(2_000, at -> ".section .n" + at + ",\"\"\n.zero 268435000");
    assertThat(JmcRun.rv32(source + ".data\n.zero 2, 65", "-filetype=bin").output())
        .isEqualTo("AA");
  }

  @Test
  void aLongChainOfSymbols() {
    String forward = lines(5_000, at -> "v%d = v%d + 1".formatted(at, at + 1));
    assertThat(JmcRun.rv32(forward + "v5000:\n.word v0", "-filetype=bin").errors())
        .contains("is defined by more than 200 others");
  }

  @Test
  void sizesThatLengthenEachOtherInTurn() {
    String source =
        lines(600, at -> ".uleb128 e%d - b%d\ne%d:\nb%d: .zero 126".formatted(at + 1, at, at, at));
    assertThat(JmcRun.rv32(source + ".zero 9\ne600:", "-filetype=bin").errors())
        .containsMatch("<stdin>:\\d+:\\d+: error: .*lengthen each other");
  }

  private String simulate(String module, String body) throws IOException {
    Files.writeString(
        folder.resolve("k.ptx"),
        ".version 8.0\n.target sm_90\n.address_size 64\n%s\n.entry k() { %s ret; }"
            .formatted(module, body));
    Files.writeString(
        folder.resolve("k.json"), "{\"kernel\":\"k\",\"grid\":[1],\"block\":[1024],\"args\":[]}");
    return Tool.run(folder, "jsim ~k.ptx ~k.json").errors();
  }

  @Test
  void recursionWithLargeFrames() throws IOException {
    assertThat(simulate(".func f() { .local .b8 l[400000]; call f; ret; }", "call f;"))
        .containsMatch("k.ptx:4:\\d+: error: stack overflow");
    assertThat(simulate(".func f() { .local .b8 l[250000]; ret; }", "call f;".repeat(3))).isEmpty();
  }

  @Test
  void anArrayOfManyDimensions() throws IOException {
    assertThat(simulate(".global .b8 g" + "[1]".repeat(100_000) + ";", ""))
        .contains("k.ptx:4:13: error: jsim allows an array at most 100 dimensions");
  }

  @Test
  void aNumberOfManyDigits() throws IOException {
    assertThat(simulate(".global .b8 g[" + "7".repeat(2_000_000) + "];", ""))
        .contains("does not fit in 64 bits");
  }
}
