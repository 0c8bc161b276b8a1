package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The decoder alone, and jmc beside llvm-mc. */
final class MachineCodeTrials {
  private static final int INPUT_BYTES = 10_000_000;
  private static final String PEER = "llvm-mc-19";

  /** Each byte is written as 0x13 and a separator. */
  private static final int CODE_BYTES = INPUT_BYTES / 5;

  private final Bench bench;
  private final Optional<Path> givenJar;
  private final String triple;
  private final String features;
  private final Path program;

  MachineCodeTrials(Bench bench, Optional<Path> jar, String triple, String features, Path program) {
    this.bench = bench;
    this.givenJar = jar;
    this.triple = triple;
    this.features = features;
    this.program = program;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put(
        "decode",
        () ->
            List.of(
                rate("Instructions decoded, in a warm JVM", "decode"),
                rate("Instructions decoded and printed", "print")));
    trials.put(
        "jmc-libc", () -> race("Disassemble 10 MB of real code", "--disassemble", realCode()));
    trials.put(
        "jmc-random", () -> race("Disassemble 10 MB of random words", "--disassemble", random()));
    trials.put(
        "jmc-assemble",
        () -> race("Assemble 10 MB of real code, with encodings", "--show-encoding", listing()));
  }

  private Row rate(String work, String method) throws IOException {
    Map<String, String> parameters =
        Map.of(
            "jar",
            jar().toString(),
            "triple",
            triple,
            "features",
            features,
            "code",
            text().toString());
    double rate = Jmh.callsPerSecond(bench, DecodeBenchmark.class, method, 3, parameters);
    return Row.figure(work, Row.number(rate / 1e6) + " million/s");
  }

  private List<Row> race(String work, String mode, Path input) throws IOException {
    List<Object> ours = List.of(bench.tool("jmc"), "--load", jar());
    List<Object> peer = List.of(Bench.program(PEER));
    Set<List<String>> listings = new HashSet<>();
    Bench.Medians medians =
        bench.race(() -> run(ours, mode, input, listings), () -> run(peer, mode, input, listings));
    String remark = listings.size() == 1 ? "" : "; THE OUTPUTS DIFFER";
    return List.of(medians.row(work + "; " + PEER + remark, 1));
  }

  private Cost run(List<Object> tool, String mode, Path input, Set<List<String>> listings)
      throws IOException {
    Cost cost = bench.run(tool, flags(), mode, input);
    listings.add(instructions(bench.output()));
    return cost;
  }

  private static List<String> instructions(String listing) {
    return listing.lines().filter(line -> !line.equals("\t.text")).toList();
  }

  private List<String> flags() {
    return List.of("-triple=" + triple, "-mattr=" + features);
  }

  private Path jar() throws IOException {
    if (givenJar.isPresent()) {
      return givenJar.get();
    }
    Path folder = bench.file("examples/llvm-riscv/target");
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted()
          .findFirst()
          .orElseThrow(() -> NoResult.skipped("examples/llvm-riscv is not built"));
    }
  }

  /** The program's section of code. */
  private Path text() throws IOException {
    if (!Files.exists(program)) {
      throw NoResult.skipped(program + " is not installed");
    }
    Path text = bench.scratch("text.bin");
    bench.run(
        Bench.program("llvm-objcopy-19"), "-O", "binary", "--only-section=.text", program, text);
    if (Files.size(text) == 0) {
      throw NoResult.failed(program + " has no code");
    }
    return text;
  }

  private Path realCode() throws IOException {
    byte[] text = Files.readAllBytes(text());
    byte[] repeated = new byte[CODE_BYTES];
    for (int at = 0; at < repeated.length; at++) {
      repeated[at] = text[at % text.length];
    }
    return asNumbers("code.txt", repeated);
  }

  private Path random() throws IOException {
    byte[] bytes = new byte[CODE_BYTES];
    new Random(1).nextBytes(bytes);
    return asNumbers("random.txt", bytes);
  }

  /** A word to a line, since llvm-mc prints the whole line with each warning. */
  private Path asNumbers(String name, byte[] bytes) throws IOException {
    HexFormat format = HexFormat.ofDelimiter(" ").withPrefix("0x");
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < bytes.length; at += Integer.BYTES) {
      format.formatHex(text, bytes, at, at + Integer.BYTES).append('\n');
    }
    return Files.writeString(bench.scratch(name), text);
  }

  private Path listing() throws IOException {
    bench.run(Bench.program(PEER), flags(), "--disassemble", realCode());
    List<String> lines = instructions(bench.output());
    if (lines.isEmpty()) {
      throw NoResult.failed(program + " has no instruction of " + triple);
    }
    StringBuilder text = new StringBuilder();
    for (int index = 0; text.length() < INPUT_BYTES; index++) {
      text.append(lines.get(index % lines.size())).append('\n');
    }
    return Files.writeString(bench.scratch("code.s"), text);
  }
}
