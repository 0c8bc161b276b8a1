package dev.jtblgen.benchmarks.internal;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** How long jllc takes, beside llc and beside a JVM that does nothing. */
final class CompilerTrials {
  private static final int LEAST_KERNELS = 500;

  /** On two cores, the optimizing compiler is at work for about 40 of them. */
  private static final int WARM_UP_SECONDS = 60;

  private static final double MOST_LINK_SECONDS = 0.2;
  private static final String CALL_OF_EXPF =
      """
      target triple = "nvptx64-nvidia-cuda"
      declare float @__nv_expf(float)
      define ptx_kernel void @k(ptr %p) {
        %x = load float, ptr %p
        %y = call float @__nv_expf(float %x)
        store float %y, ptr %p
        ret void
      }
      """;

  private static final String NEW_INSTRUCTION =
      """
      def XOR%1$d : RType<!add(64, %1$d), 0b100, "xor%1$d"> {
        let Pattern = [(set i32:$rd, (xor (shl i32:$rs1, (i32 %1$d)), i32:$rs2))];
      }
      """;

  /** The least that a Java program can take. */
  public static final class EmptyMain {
    private EmptyMain() {}

    /** Does nothing. */
    public static void main(String[] arguments) {}
  }

  private final Bench bench;

  CompilerTrials(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("jllc-kernels", this::kernels);
    trials.put("jllc-duktape", this::duktape);
    trials.put("start-saxpy", this::saxpy);
    trials.put("start-td", this::described);
    trials.put("start-edit", this::edited);
    trials.put("link-libdevice", this::libdevice);
  }

  private List<Row> kernels() throws IOException {
    Path peer = Bench.program("llc-22");
    Path ours = bench.tool("jllc");
    Path folder = bench.file(Kernels.FOLDER);
    int count = Kernels.in(folder).size();
    int copies = (LEAST_KERNELS + count - 1) / count;
    Path module = Kernels.linked(bench, copies);
    Bench.Medians medians =
        bench.race(
            () -> bench.run(ours, Kernels.FLAGS, module, "-o", "-"),
            () -> bench.run(peer, Kernels.FLAGS, module, "-o", "-"));
    double rounds =
        Jmh.callsPerSecond(
            bench,
            KernelBenchmark.class,
            "compileAll",
            WARM_UP_SECONDS,
            Map.of("folder", folder.toString()));
    return List.of(
        medians.row("One module of " + count * copies + " kernels; llc-22", 0.5),
        Row.compare(
            "One kernel in a warm JVM; llc-22's time for each of that module",
            " ms",
            1000 / (rounds * count),
            1000 * medians.peer().seconds() / (count * copies),
            0.2));
  }

  private List<Row> duktape() throws IOException {
    Path source = CrossMachine.installed("/usr/share/duktape/duktape.c");
    Path peer = Bench.program("llc-22");
    List<Object> ours = List.of(bench.tool("jllc"), "--td", CrossMachine.RV32.description(bench));
    Path module = bench.scratch("duktape.ll");
    bench.run(CrossMachine.RV32.clang(), "-O2", "-S", "-emit-llvm", source, "-o", module);
    // This run fills the cache of the description.
    bench.run(ours, module, "-o", "-");
    Bench.Medians medians =
        bench.race(
            () -> bench.run(ours, module, "-o", "-"), () -> bench.run(peer, module, "-o", "-"));
    Row time = medians.row("Duktape, for RV32; llc-22", 0.5);
    double megabytes = medians.ours().megabytes();
    return megabytes == 0
        ? List.of(time)
        : List.of(
            time, Row.compare("Its peak memory", " MB", megabytes, medians.peer().megabytes(), 2));
  }

  private List<Row> saxpy() throws IOException {
    return start("jllc on saxpy", Kernels.FLAGS, bench.file("examples/saxpy/saxpy.ll"));
  }

  private List<Row> described() throws IOException {
    Path input =
        Files.writeString(bench.scratch("small.ll"), SyntheticInputs.straightLine(10, false));
    Path description = bench.file("examples/rv32/src/main/resources/RV32.td");
    return start("jllc --td with its cache warm", List.of("--td", description), input);
  }

  /** Before each run, a copy of RV32 gets one more instruction, with a pattern. */
  private List<Row> edited() throws IOException {
    Path jllc = bench.tool("jllc");
    Path javac = Path.of(System.getProperty("java.home"), "bin/javac");
    Path folder = bench.emptyFolder("edit");
    Path original = CrossMachine.RV32.description(bench);
    try (Stream<Path> files = Files.list(original.resolveSibling(""))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    Path description = folder.resolve(original.getFileName());
    Path input = Files.writeString(folder.resolve("a.ll"), SyntheticInputs.straightLine(10, false));
    Path oneLine = Files.writeString(folder.resolve("A.java"), "class A {}\n");
    // An earlier sitting's cache would already hold the edits.
    bench.emptyFolder("cache");
    bench.run(jllc, "--td", description, input);
    AtomicInteger edits = new AtomicInteger();
    Bench.Side ours =
        () -> {
          Files.writeString(
              description, NEW_INSTRUCTION.formatted(edits.incrementAndGet()), APPEND);
          return bench.run(jllc, "--td", description, input);
        };
    return List.of(
        bench
            .race(ours, () -> bench.run(javac, oneLine))
            .row("jllc --td after an edit of RV32; javac on a one-line class", 1.5));
  }

  /** Without the library the call stays external, so the difference includes compiling its body. */
  private List<Row> libdevice() throws IOException {
    Path library = CudaSource.inToolkit("nvvm/libdevice/libdevice.10.bc");
    Path peer = Bench.program("llvm-link-22");
    Path jllc = bench.tool("jllc");
    Path input = Files.writeString(bench.scratch("expf.ll"), CALL_OF_EXPF);
    Path linked = bench.scratch("expf-linked.ll");
    List<Cost> peerCosts = new ArrayList<>();
    for (int run = 0; run < bench.runs(); run++) {
      peerCosts.add(
          bench.run(peer, "-S", "--only-needed", "--internalize", input, library, "-o", linked));
    }
    Cost peerCost = Cost.median(peerCosts);
    Bench.Medians medians =
        bench.race(
            () -> bench.run(jllc, Kernels.FLAGS, "--link", library, input),
            () -> bench.run(jllc, Kernels.FLAGS, input));
    // The difference can be smaller than the noise.
    double added = Math.max(0, medians.ours().seconds() - medians.peer().seconds());
    return List.of(
        new Row(
            "What --link libdevice.10.bc adds to jllc for __nv_expf; llvm-link-22",
            Row.number(added) + " s",
            Row.number(peerCost.seconds()) + " s",
            Row.number(added / peerCost.seconds()) + "x",
            MOST_LINK_SECONDS + " s, " + (added <= MOST_LINK_SECONDS ? "met" : "missed"),
            ""));
  }

  private List<Row> start(String work, List<?> flags, Path input) throws IOException {
    Path jllc = bench.tool("jllc");
    Path java = Path.of(System.getProperty("java.home"), "bin/java");
    Path classes = bench.file("benchmarks/target/classes");
    bench.run(jllc, flags, input);
    return List.of(
        bench
            .race(
                () -> bench.run(jllc, flags, input),
                () -> bench.run(java, "-cp", classes, EmptyMain.class.getName()))
            .row(work + "; an empty Java main", 5));
  }
}
