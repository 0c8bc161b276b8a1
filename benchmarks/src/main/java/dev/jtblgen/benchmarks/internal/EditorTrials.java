package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A warm language server, as an editor sees it. Each figure is a median. */
final class EditorTrials {
  private static final double REQUEST_MILLISECONDS = 100;
  private static final int MANY_EDITS = 1000;
  private static final List<String> METHODS =
      List.of(
          "completion",
          "hover",
          "definition",
          "semanticTokens/full",
          "references",
          "signatureHelp",
          "documentSymbol",
          "inlayHint",
          "codeAction",
          "formatting",
          "rename");

  /** The serial collector leaves dead space behind in three of four full collections. */
  private static final int COLLECTIONS = 4;

  /** What the heap may gain from the JIT and from caches that fill up. */
  private static final double STEADY_MEMORY = 1.05;

  /**
   * A file to edit.
   *
   * @param name a class that the file uses, which the requests ask about
   * @param warmUp how many edits come before the measured ones
   */
  private record Subject(Path workspace, Path file, String name, int warmUp, double goal) {}

  @FunctionalInterface
  private interface Step {
    void run(int round) throws IOException;
  }

  private final Bench bench;

  EditorTrials(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("lsp-rv32", () -> speed(rv32()));
    trials.put("lsp-riscv", () -> speed(riscV()));
    trials.put("lsp-memory", () -> memory(rv32()));
  }

  private Subject rv32() {
    Path project = bench.file("examples/rv32");
    Path file = project.resolve("src/main/resources/RV32Instructions.td");
    return new Subject(project, file, "Arithmetic", 20, 200);
  }

  private static Subject riscV() {
    Path llvm = Bench.llvmSource();
    return new Subject(llvm, llvm.resolve("lib/Target/RISCV/RISCVInstrInfo.td"), "ALU_rr", 8, 1500);
  }

  private EditorClient open(Subject subject) throws IOException {
    return new EditorClient(
        bench.start(bench.tool("jtblgen"), "lsp"), subject.workspace(), subject.file());
  }

  private List<Row> speed(Subject subject) throws IOException {
    String text = Files.readString(subject.file());
    List<Row> rows = new ArrayList<>();
    try (EditorClient editor = open(subject)) {
      Map<String, Object> params = paramsAt(text, text.indexOf(": " + subject.name() + "<") + 3);
      Step wrong = round -> editor.edit(text + "def : Missing" + round + ";");
      Step sound = round -> editor.edit(text + "def Edit" + round + ";");
      // A large target's diagnostics come in a second list, if it has any. Quick fixes wait for
      // them.
      Step checked =
          round -> {
            sound.run(round);
            editor.ask("codeAction", params);
          };
      rows.add(row("From an edit to its error", subject, subject.goal(), wrong));
      rows.add(row("From a sound edit to the first list", subject, subject.goal(), sound));
      rows.add(
          row(
              "From a sound edit to the end of the target's checks",
              subject,
              subject.goal(),
              checked));
      for (String method : METHODS) {
        rows.add(row(method, subject, REQUEST_MILLISECONDS, round -> editor.ask(method, params)));
      }
    }
    return rows;
  }

  /** One set serves every request, since a server ignores what it does not know. */
  private static Map<String, Object> paramsAt(String text, int offset) {
    int line = (int) text.substring(0, offset).chars().filter(next -> next == '\n').count();
    int column = offset - text.lastIndexOf('\n', offset) - 1;
    Map<String, Object> screen = Map.of("start", position(line, 0), "end", position(line + 60, 0));
    return Map.of(
        "position", position(line, column),
        "range", screen,
        "newName", "Renamed",
        "options", Map.of("tabSize", 2, "insertSpaces", true),
        "context", Map.of("includeDeclaration", true, "triggerKind", 1, "diagnostics", List.of()));
  }

  private static Map<String, Integer> position(int line, int column) {
    return Map.of("line", line, "character", column);
  }

  private Row row(String work, Subject subject, double goal, Step step) throws IOException {
    List<Cost> costs = new ArrayList<>();
    for (int round = 0; round < subject.warmUp() + bench.runs(); round++) {
      long start = System.nanoTime();
      step.run(round);
      costs.add(new Cost((System.nanoTime() - start) / 1e9, 0));
    }
    double seconds = Cost.median(costs.subList(subject.warmUp(), costs.size())).seconds();
    return Row.within(work, " ms", seconds * 1000, goal);
  }

  private List<Row> memory(Subject subject) throws IOException {
    String text = Files.readString(subject.file());
    try (EditorClient editor = open(subject)) {
      double before = heapAfter(editor, text, MANY_EDITS / 10);
      double after = heapAfter(editor, text, MANY_EDITS);
      String work = "The live heap after 1,000 more edits of RV32; after the first 100";
      return List.of(Row.compare(work, " MB", after, before, STEADY_MEMORY));
    }
  }

  /** In megabytes. Every other edit has an error, and each is followed by a request. */
  private double heapAfter(EditorClient editor, String text, int edits) throws IOException {
    for (int round = 0; round < edits; round++) {
      String added = "def Edit" + edits + "_" + round + (round % 2 == 0 ? " : Missing;" : ";");
      editor.edit(text + added);
      editor.ask(METHODS.get(round % 4), paramsAt(text, text.length() - 1));
    }
    double least = Double.MAX_VALUE;
    for (int collection = 0; collection < COLLECTIONS; collection++) {
      least = Math.min(least, heap(editor));
    }
    return least;
  }

  private double heap(EditorClient editor) throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    bench.run(jcmd, editor.pid(), "GC.class_histogram");
    Matcher total = Pattern.compile("(?m)^Total +\\d+ +(\\d+)").matcher(bench.output());
    if (!total.find()) {
      throw NoResult.failed("jcmd gave no total");
    }
    return Long.parseLong(total.group(1)) / (double) (1 << 20);
  }
}
