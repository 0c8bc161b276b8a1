package dev.jtblgen.benchmarks.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command {@code benchmarks/run}. */
public final class Benchmarks extends Command {
  private static final String USAGE =
      """
      Usage: benchmarks/run [OPTION...] [NAME...]
      Runs the benchmarks that a NAME is, or is the group of, or else all. Prints a Markdown table.

        benchmarks/run --list
        LLVM_SOURCE=llvm-project/llvm benchmarks/run read jmc-libc
      """;
  private static final Option LIST = Option.flag("list", "Print the names");
  private static final Option RUNS = Option.valued("runs", "N", "Runs of each; the default is 5");
  private static final Option LIMIT =
      Option.valued("limit", "SECONDS", "When a process has failed; the default is 300");
  private static final Option JAR =
      Option.valued("load", "JAR", "The target of decode and jmc, if not examples/llvm-riscv");
  private static final Option TRIPLE =
      Option.valued("triple", "TRIPLE", "Its triple; the default is riscv64");
  private static final Option FEATURES =
      Option.valued("mattr", "+A,-B", "Its features; the default is RV64GC with Zba, Zbb and V");
  private static final Option CODE =
      Option.valued("code", "ELF", "Its machine code; the default is Debian's riscv64 libc.so.6");
  private static final Option ROOT =
      Option.valued("root", "DIR", "The checkout; the script sets it");

  private Benchmarks() {
    super("benchmarks", USAGE, List.of(LIST, RUNS, LIMIT, JAR, TRIPLE, FEATURES, CODE, ROOT));
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Benchmarks().run(arguments, Console.system()));
  }

  @Override
  protected int execute(Arguments arguments, Console console) {
    Bench bench =
        new Bench(
            Path.of(arguments.value(ROOT).orElse(".")).toAbsolutePath(),
            positive(arguments, RUNS, 5),
            positive(arguments, LIMIT, 300));
    Map<String, Trial> trials = new LinkedHashMap<>();
    new MachineCodeTrials(
            bench,
            arguments.value(JAR).map(Path::of),
            arguments.value(TRIPLE).orElse("riscv64"),
            arguments.value(FEATURES).orElse("+m,+a,+f,+d,+c,+zba,+zbb,+v"),
            Path.of(arguments.value(CODE).orElse("/usr/riscv64-linux-gnu/lib/libc.so.6")))
        .addTo(trials);
    new TableGenTrials(bench).addTo(trials);
    new EditorTrials(bench).addTo(trials);
    new CompilerTrials(bench).addTo(trials);
    new PtxQuality(bench).addTo(trials);
    new SimulatorTrials(bench).addTo(trials);
    ProgramQuality.addTo(trials, bench);
    new ScalingTrials(bench).addTo(trials);
    List<String> names = choose(trials.keySet(), arguments.positional());
    if (arguments.has(LIST)) {
      names.forEach(name -> console.print(name + "\n"));
      return 0;
    }
    console.print(bench.describe() + "\n\n" + Row.HEADER);
    int status = 0;
    for (String name : names) {
      try {
        for (Row row : requireNonNull(trials.get(name)).run()) {
          console.print(row.toMarkdown(name));
        }
      } catch (NoResult reason) {
        console.print(Row.remark(reason.describe()).toMarkdown(name));
        status = reason.isFailure() ? 1 : status;
      } catch (IOException failure) {
        console.print(Row.remark("failed: " + failure).toMarkdown(name));
        status = 1;
      }
      flush(console);
    }
    return status;
  }

  private static void flush(Console console) {
    try {
      console.out().flush();
    } catch (IOException failure) {
      throw CommandException.io("write", "<stdout>", failure);
    }
  }

  static List<String> choose(Set<String> all, List<String> wanted) {
    for (String each : wanted) {
      if (all.stream().noneMatch(name -> matches(name, each))) {
        throw new CommandException("there is no benchmark '" + each + "'; see " + LIST);
      }
    }
    return all.stream()
        .filter(name -> wanted.isEmpty() || wanted.stream().anyMatch(each -> matches(name, each)))
        .toList();
  }

  private static boolean matches(String name, String wanted) {
    return name.equals(wanted) || name.startsWith(wanted + "-");
  }

  private static int positive(Arguments arguments, Option option, int otherwise) {
    String text = arguments.value(option).orElse(Integer.toString(otherwise));
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new CommandException(option + " takes a positive number, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
