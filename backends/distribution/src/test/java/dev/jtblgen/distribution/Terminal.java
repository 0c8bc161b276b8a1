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

/**
 * A shell with the tools of the unpacked archive, in a folder that looks like a checkout. An {@code
 * sh} block must succeed. A {@code console} block has commands after "$ ", each with the lines that
 * it prints, where "..." stands for any. A {@code tablegen} block after "Append" is appended to the
 * description that {@code $td} names.
 */
final class Terminal implements AutoCloseable {
  /** Builds, which build-tests and .ci/ run, and benchmarks, which no test runs. */
  private static final Pattern RUN_ELSEWHERE =
      Pattern.compile("\\bmvn |\\$JTBLGEN/|benchmarks/run|check-compatibility|tar -x");

  private static final Pattern NEEDS_LLVM = Pattern.compile("LLVM_SOURCE");
  private static final Pattern NEEDS_PROGRAM = Pattern.compile("\\$ (clang-22|qemu-\\w+) ");

  private final Path folder;
  private final Path checkout;
  private final StringBuilder setting;

  /** {@code home} is where the archive was {@linkplain #unpack unpacked}. */
  Terminal(Path home, Path checkout, Path folder) throws IOException {
    this.folder = folder;
    this.checkout = checkout;
    Files.createSymbolicLink(folder.resolve("bin"), home.resolve("bin"));
    for (String part : List.of("backends", "examples", "generator", "runtime", "td")) {
      Files.createSymbolicLink(folder.resolve(part), checkout.resolve(part));
    }
    this.setting =
        new StringBuilder(
            "cd '%s'\nexport JAVA_HOME='%s' JTBLGEN_CACHE='%s/cache'\nPATH=$JAVA_HOME/bin:'%3$s/bin':$PATH\nexec 2>&1\n"
                .formatted(folder, System.getProperty("java.home"), home));
  }

  static void unpack(Path home) {
    Path archive = Oracles.root().resolve("target/" + System.getProperty("top.folder") + ".tar.gz");
    Oracles.Run tar =
        Oracles.run(Oracles.program("tar"), "-xzf", archive, "-C", home, "--strip-components=1");
    assertThat(tar.errors()).isEmpty();
  }

  static boolean isRun(Page.Block block) {
    return List.of("sh", "console").contains(block.language())
        && !RUN_ELSEWHERE.matcher(block.body()).find();
  }

  /** Runs the page's commands in order. */
  void run(Page page) throws IOException {
    for (Page.Block block : page.blocks()) {
      if (block.language().equals("tablegen") && block.lead().contains("Append")) {
        Path description = Path.of(output("printf %s \"$PWD/$td\""));
        Files.writeString(description, block.body(), StandardOpenOption.APPEND);
      } else if (isRun(block)) {
        run(block);
      }
    }
  }

  void run(Page.Block block) {
    if (NEEDS_LLVM.matcher(block.body()).find()) {
      Oracles.llvmSource();
    }
    NEEDS_PROGRAM.matcher(block.body()).results().forEach(it -> Oracles.program(it.group(1)));
    if (block.body().contains("$ jcc ")) {
      Oracles.program("clang-22");
    }
    if (block.body().contains("/usr/lib/picolibc/")) {
      Oracles.installed("/usr/lib/picolibc/riscv64-unknown-elf");
    }
    if (block.body().contains("--base ")) {
      Oracles.program("git");
      Oracles.installed(checkout.resolve(".git").toString());
    }
    if (block.language().equals("sh")) {
      output(block.body());
      return;
    }
    for (String step : block.body().substring(2).split("\n\\$ ", -1)) {
      String command = step.lines().findFirst().orElseThrow();
      if (command.matches("cd .*|\\w+=\\S*")) {
        setting.append(command).append('\n');
      } else {
        assertWithMessage(command).that(shell(command).output()).matches(expected(step));
      }
    }
  }

  /** What a script prints on both streams. The script must succeed. */
  String output(String script) {
    Oracles.Run run = shell("set -e\n" + script);
    assertWithMessage("%s%s", script, run.output()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  private Oracles.Run shell(String script) {
    return Oracles.run(Path.of("/bin/sh"), "-c", setting + script);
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

  /** JUnit warns of each link that it finds when it deletes the folder. */
  @Override
  public void close() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }
}
