package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Result;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file of {@code src/test/programs} is a test, run at -O0 and -O2 for each of its {@code ;
 * flags:} lines. Other comments say what must hold: {@code launch} (JSON), {@code output} (of
 * vprintf), {@code prints} and {@code omits} (in the assembly; after {@code optimized}, only at
 * -O2), {@code warns}, and {@code error: LINE: TEXT}.
 */
@Execution(ExecutionMode.CONCURRENT)
class ProgramsTest {
  static Stream<Arguments> runs() throws IOException {
    List<Arguments> runs = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Oracles.root().resolve("backends/tools/src/test/programs"))) {
      for (Path file : files.sorted().toList()) {
        String text = Files.readString(file);
        assertWithMessage("flags of %s", file).that(stated(text, "flags")).isNotEmpty();
        for (String flags : stated(text, "flags")) {
          runs.add(Arguments.of(file.getFileName().toString(), flags + " -O0", text));
          runs.add(Arguments.of(file.getFileName().toString(), flags + " -O2", text));
        }
      }
    }
    return runs.stream();
  }

  static List<String> stated(String text, String key) {
    String start = "; " + key + ": ";
    return text.lines()
        .filter(it -> it.startsWith(start))
        .map(it -> it.substring(start.length()))
        .toList();
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("runs")
  void holds(String name, String flags, String text) throws IOException {
    JllcRun run = JllcRun.jllc(text, flags.split(" "));
    for (String error : stated(text, "error")) {
      String[] lineAndReason = error.split(": ", 2);
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.output()).isEmpty();
      assertThat(run.errors())
          .containsMatch("^<stdin>:" + lineAndReason[0] + ":\\d+: error: .*\n.*\n *\\^");
      assertThat(run.errors()).contains(lineAndReason[1]);
    }
    if (!stated(text, "error").isEmpty()) {
      return;
    }
    assertWithMessage("%s: %s", name, run.errors()).that(run.status()).isEqualTo(0);
    assertThat(run.errors().isEmpty()).isEqualTo(stated(text, "warns").isEmpty());
    stated(text, "warns").forEach(assertThat(run.errors())::contains);
    stated(text, "prints").forEach(assertThat(run.output())::contains);
    stated(text, "omits").forEach(assertThat(run.output())::doesNotContain);
    if (flags.endsWith("-O2")) {
      stated(text, "optimized prints").forEach(assertThat(run.output())::contains);
      stated(text, "optimized omits").forEach(assertThat(run.output())::doesNotContain);
    }
    Configuration configuration = new Configuration(flags.split("[= ]", -1)[1], name, "");
    for (String launch : stated(text, "launch")) {
      Result result = configuration.assertRuns(run.output(), Launch.parse(name, launch));
      assertThat(result.output()).isEqualTo(String.join("", stated(text, "output")));
    }
    if (configuration.target().contains("ptx")) {
      configuration.assertAssembles(run.output());
    }
  }
}
