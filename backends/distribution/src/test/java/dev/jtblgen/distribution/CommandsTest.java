package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual's commands with the tools of the unpacked archive, each page in a folder that
 * looks like the checkout. An {@code sh} block must succeed. A {@code console} block has commands
 * after "$ ", each with the lines that it prints, where "..." stands for any. A {@code tablegen}
 * block after "Append" is appended to the description that {@code $td} names.
 */
@DisabledOnOs(OS.WINDOWS)
final class CommandsTest {
  /** Builds, which build-tests and .ci/ run, and benchmarks, which no test runs. */
  private static final Pattern RUN_ELSEWHERE =
      Pattern.compile("\\bmvn |\\$JTBLGEN/|benchmarks/run|check-compatibility|tar -x");

  private static final Pattern NEEDS_LLVM = Pattern.compile("LLVM_SOURCE");

  @TempDir private static Path home;
  @TempDir private Path folder;

  @BeforeAll
  static void unpack() {
    Path archive = Oracles.root().resolve("target/" + System.getProperty("top.folder") + ".tar.gz");
    Oracles.Run tar =
        Oracles.run(Oracles.program("tar"), "-xzf", archive, "-C", home, "--strip-components=1");
    assertThat(tar.errors()).isEmpty();
  }

  static Stream<Page> pages() throws IOException {
    return Page.all().stream().filter(page -> page.blocks().stream().anyMatch(CommandsTest::isRun));
  }

  private static boolean isRun(Page.Block block) {
    return List.of("sh", "console").contains(block.language())
        && !RUN_ELSEWHERE.matcher(block.body()).find();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsDoWhatThePageShows(Page page) throws IOException {
    Files.createSymbolicLink(folder.resolve("bin"), home.resolve("bin"));
    for (String part : List.of("backends", "examples", "generator", "runtime", "td")) {
      Files.createSymbolicLink(folder.resolve(part), Oracles.root().resolve(part));
    }
    StringBuilder setting =
        new StringBuilder(
            "cd '%s'\nexport JAVA_HOME='%s' JTBLGEN_CACHE='%s/cache'\nPATH=$JAVA_HOME/bin:'%3$s/bin':$PATH\nexec 2>&1\n"
                .formatted(folder, System.getProperty("java.home"), home));
    try {
      for (Page.Block block : page.blocks()) {
        if (block.language().equals("tablegen") && block.lead().contains("Append")) {
          Path description = Path.of(shell(setting + "printf %s \"$PWD/$td\"").output());
          Files.writeString(description, block.body(), StandardOpenOption.APPEND);
        } else if (isRun(block)) {
          run(block, setting);
        }
      }
    } finally {
      // JUnit warns of each link that it finds when it deletes the folder.
      try (Stream<Path> entries = Files.list(folder)) {
        for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
          Files.delete(link);
        }
      }
    }
  }

  private static void run(Page.Block block, StringBuilder setting) {
    if (NEEDS_LLVM.matcher(block.body()).find()) {
      Oracles.llvmSource();
    }
    if (block.body().contains("--base ")) {
      Oracles.program("git");
      Oracles.installed(Oracles.root().resolve(".git").toString());
    }
    if (block.language().equals("sh")) {
      Oracles.Run run = shell(setting + "set -e\n" + block.body());
      assertWithMessage("%s%s", block.body(), run.output()).that(run.status()).isEqualTo(0);
      return;
    }
    for (String step : block.body().substring(2).split("\n\\$ ", -1)) {
      String command = step.lines().findFirst().orElseThrow();
      if (command.matches("cd .*|\\w+=\\S*")) {
        setting.append(command).append('\n');
      } else {
        assertWithMessage(command).that(shell(setting + command).output()).matches(expected(step));
      }
    }
  }

  private static Oracles.Run shell(String script) {
    return Oracles.run(Path.of("/bin/sh"), "-c", script);
  }

  private static String expected(String step) {
    return step.lines()
        .skip(1)
        .map(
            line ->
                line.strip().equals("...")
                    ? "(?s:.*?)"
                    : Stream.of(line.strip().split("\\s+", -1))
                        .map(Pattern::quote)
                        .collect(joining("\\s+", "\\s*", "\\s*?\n")))
        .collect(joining());
  }

  @Test
  void theTutorialIsAmongThePages() throws IOException {
    assertThat(pages().map(Page::toString).toList()).containsAtLeast("README.md", "tutorial.md");
  }
}
