package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** Whether ten times the work takes at most ten times as long. The peer is the smaller run. */
final class ScalingTrials {
  private static final int FACTOR = 10;
  private static final int RECORDS = 500_000;
  private static final int PATTERNS = 20_000;
  private static final int INSTRUCTIONS = 100_000;
  private static final int BLOCKS = 10_000;
  private static final int THINGS = 30_000;

  /** A command that takes the input's name last. */
  @FunctionalInterface
  private interface Tool {
    List<Object> command() throws IOException;
  }

  private final Bench bench;

  ScalingTrials(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    Tool reader = () -> List.of(bench.tool("jtblgen"), "--null-backend");
    trials.put("scale-records", () -> run(RECORDS, "records", SyntheticInputs::records, reader));
    Tool generator =
        () ->
            List.of(
                bench.tool("jtblgen"),
                "--gen-java",
                "--package",
                "p",
                "-o",
                bench.emptyFolder("java"));
    trials.put(
        "scale-patterns", () -> run(PATTERNS, "patterns", SyntheticInputs::patterns, generator));
    addBackEnd(trials, "ptx", List.of("-march=nvptx64", "-mcpu=sm_80"));
    addBackEnd(trials, "amdil", List.of("-march=amdil", "-mcpu=cypress"));
    addBackEnd(trials, "rv32", List.of("--load", bench.exampleJar("rv32")));
    addBackEnd(trials, "msp430", List.of("--load", bench.exampleJar("msp430")));
  }

  private void addBackEnd(Map<String, Trial> trials, String name, List<Object> flags) {
    Tool jllc = () -> List.copyOf(Bench.flatten(bench.tool("jllc"), flags));
    boolean isKernel = name.equals("amdil");
    for (GrowingModule module : GrowingModule.values()) {
      trials.put(
          "scale-" + module.name().toLowerCase(Locale.ROOT) + "-" + name,
          () -> run(THINGS, module.things(), module::text, jllc));
    }
    trials.put(
        "scale-instructions-" + name,
        () ->
            run(
                INSTRUCTIONS,
                "instructions in one function",
                size -> SyntheticInputs.straightLine(size, isKernel),
                jllc));
    trials.put(
        "scale-blocks-" + name,
        () ->
            run(
                BLOCKS,
                "blocks in one function",
                size -> SyntheticInputs.branches(size, isKernel),
                jllc));
  }

  private List<Row> run(int size, String things, IntFunction<String> input, Tool tool)
      throws IOException {
    Path large = Files.writeString(bench.scratch("large"), input.apply(size));
    Path small = Files.writeString(bench.scratch("small"), input.apply(size / FACTOR));
    return List.of(
        bench
            .race(() -> bench.run(tool.command(), large), () -> bench.run(tool.command(), small))
            .row(Row.number(size) + " " + things + "; a tenth of them", FACTOR));
  }
}
