package dev.jtblgen.benchmarks.internal;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checkout and the machine: it finds programs and files, and runs and times processes. */
final class Bench {
  /** One run of one side of a comparison. */
  @FunctionalInterface
  interface Side {
    Cost run() throws IOException;
  }

  /** The medians of two sides. */
  record Medians(Cost ours, Cost peer) {
    Row row(String work, double goal) {
      return Row.compare(work, ours, peer, goal);
    }
  }

  private static final int CORES = 2;
  private static final Path GNU_TIME = Path.of("/usr/bin/time");

  private final Path root;
  private final int runs;
  private final int limitSeconds;
  private final Set<String> builtTools = new HashSet<>();

  Bench(Path root, int runs, int limitSeconds) {
    this.root = root;
    this.runs = runs;
    this.limitSeconds = limitSeconds;
  }

  int runs() {
    return runs;
  }

  String describe() {
    return "Medians of %d runs on %d cores of %s %s, Java %s."
        .formatted(
            runs,
            isPinned() ? CORES : Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.version());
  }

  /** A file of the checkout. */
  Path file(String name) {
    return root.resolve(name);
  }

  /** A place for an input or an output. It stays afterwards, for a profiler to use. */
  Path scratch(String name) throws IOException {
    return Files.createDirectories(file("benchmarks/target/work")).resolve(name);
  }

  /** The jar of rv32 or msp430, which the build of this module copies. */
  Path exampleJar(String name) {
    return file("benchmarks/target/lib/jtblgen-example-" + name + ".jar");
  }

  /** A launcher of bin/, with what its first run does already done. */
  Path tool(String name) throws IOException {
    Path launcher = file("bin/" + name);
    if (builtTools.add(name)) {
      run(launcher, "--version");
    }
    return launcher;
  }

  /** The folder of an LLVM tree that holds lib/ and include/. */
  static Path llvmSource() {
    String source = System.getenv("LLVM_SOURCE");
    if (source == null) {
      throw NoResult.skipped("LLVM_SOURCE is not set");
    }
    return Path.of(source).toAbsolutePath();
  }

  static Path program(String name) {
    return find(name).orElseThrow(() -> NoResult.skipped(name + " is not installed"));
  }

  private static Optional<Path> find(String name) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static boolean isPinned() {
    return Runtime.getRuntime().availableProcessors() > CORES && find("taskset").isPresent();
  }

  /** Runs the sides in turn, so that a change in the machine's load falls on both. */
  Medians race(Side ours, Side peer) throws IOException {
    List<Cost> ourCosts = new ArrayList<>();
    List<Cost> peerCosts = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      peerCosts.add(peer.run());
      ourCosts.add(ours.run());
    }
    return new Medians(Cost.median(ourCosts), Cost.median(peerCosts));
  }

  /** Runs a command that must succeed. A word may be a list of words. */
  Cost run(Object... words) throws IOException {
    Path memory = scratch("memory");
    List<String> command = pinning();
    boolean hasTime = Files.isExecutable(GNU_TIME) && System.getProperty("os.name").equals("Linux");
    if (hasTime) {
      command.addAll(List.of(GNU_TIME.toString(), "-f", "%M", "-o", memory.toString()));
    }
    command.addAll(flatten(words));
    // Otherwise cutting short the last run's output would count.
    Files.deleteIfExists(scratch("stdout"));
    Files.deleteIfExists(scratch("stderr"));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(scratch("stdout").toFile())
            .redirectError(scratch("stderr").toFile());
    builder.environment().put("JTBLGEN_CACHE", scratch("cache").toString());
    long start = System.nanoTime();
    int status = await(builder.start());
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      String name = String.valueOf(Path.of(flatten(words).get(0)).getFileName());
      throw NoResult.failed(name + " exited with " + status + ": " + firstError());
    }
    return new Cost(
        seconds, hasTime ? Long.parseLong(Files.readString(memory).strip()) / 1024.0 : 0);
  }

  /** Starts a server, which is ended at the limit. The caller has its input and its output. */
  Process start(Object... words) throws IOException {
    List<String> command = pinning();
    command.addAll(flatten(words));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(scratch("server-log").toFile());
    builder.environment().put("JTBLGEN_CACHE", scratch("cache").toString());
    Process process = builder.start();
    CompletableFuture.delayedExecutor(limitSeconds, TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
    return process;
  }

  private static List<String> pinning() {
    return new ArrayList<>(isPinned() ? List.of("taskset", "-c", "0-" + (CORES - 1)) : List.of());
  }

  /** What the last command printed. */
  String output() throws IOException {
    return Files.readString(scratch("stdout"));
  }

  /** What the last command printed on standard error. */
  String errors() throws IOException {
    return Files.readString(scratch("stderr"));
  }

  private String firstError() throws IOException {
    try (Stream<String> lines = Files.lines(scratch("stderr"), StandardCharsets.ISO_8859_1)) {
      return lines.filter(line -> line.contains("error")).findFirst().orElse("");
    }
  }

  /** The exit status. A process that passes the limit is ended, with its children. */
  int await(Process process) throws IOException {
    process.getOutputStream().close();
    try {
      if (process.waitFor(limitSeconds, TimeUnit.SECONDS)) {
        return process.exitValue();
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    throw NoResult.failed("not done after " + limitSeconds + " s");
  }

  static List<String> flatten(Object... words) {
    return Stream.of(words)
        .<Object>flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .map(Object::toString)
        .toList();
  }

  /** An empty folder in {@link #scratch}, so that nothing of an earlier run can be kept. */
  Path emptyFolder(String name) throws IOException {
    Path folder = Files.createDirectories(scratch(name));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    return Files.createDirectories(folder);
  }
}
