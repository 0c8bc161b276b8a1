package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.iss.Executable;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Mismatch;
import dev.jtblgen.sim.Result;
import dev.jtblgen.sim.SimulationException;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The jsim command. */
public final class Jsim extends Command {
  private static final String USAGE =
      """
      Usage: jsim --td FILE.td [OPTION...] PROGRAM [--] [ARGUMENT...]
             jsim [OPTION...] FILE.ptx|FILE.il LAUNCH.json

      With --td or --load, runs a program of a described machine, and passes on its input, output
      and exit status. The program is an ELF executable, Intel HEX or a flat image.

        jsim --td RV32.td --stats --profile hello

      Otherwise runs a PTX or AMDIL kernel on the CPU. The exit status is 0 only if every "expect"
      of the launch holds. Either file may be - for standard input; so is the program if it is left
      out.

        jsim saxpy.ptx launch.json
        jsim --print --stats saxpy.il launch.json
        jllc -march=nvptx64 saxpy.ll | jsim - launch.json
      """;
  private static final Option MAX_STEPS =
      Option.valued(
          "max-steps",
          "N",
          "Stop a program after N steps (default 100000000000), or a block (500000000)");
  private static final Option STATS =
      Option.flag("stats", "Report a program's instructions and cycles, or a kernel's steps");
  private static final Option PRINT =
      Option.flag("print", "Print the final contents of every buffer of a kernel");
  private static final Option ALLOW_RACES =
      Option.flag("allow-races", "Do not look for data races in a kernel");
  private static final List<Option> KERNEL_OPTIONS = List.of(PRINT, ALLOW_RACES);
  private static final int MISMATCHES_SHOWN = 10;

  private Jsim() {
    super("jsim", USAGE, options());
  }

  private static List<Option> options() {
    List<Option> options = new ArrayList<>(List.of(MAX_STEPS, STATS));
    options.addAll(ProgramRun.OPTIONS);
    options.addAll(KERNEL_OPTIONS);
    return options;
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Jsim().run(arguments, Console.system()));
  }

  /** Runs the command on the given streams and returns its exit status. */
  public static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
    return new Jsim().run(arguments, Console.of(in, out, err));
  }

  @Override
  protected int execute(Arguments arguments, Console console) {
    if (TargetOptions.loadsTarget(arguments)) {
      refuse(arguments, KERNEL_OPTIONS, "is for GPU kernels, not for --td or --load");
      return new ProgramRun(arguments, console).run(stepLimit(arguments), arguments.has(STATS));
    }
    refuse(arguments, ProgramRun.OPTIONS, "needs --td FILE.td or --load JAR");
    return runKernel(arguments, console);
  }

  private static void refuse(Arguments arguments, List<Option> options, String reason) {
    for (Option option : options) {
      if (arguments.has(option)) {
        throw new CommandException(option + " " + reason);
      }
    }
  }

  private static int runKernel(Arguments arguments, Console console) {
    List<String> files = arguments.positional();
    if (files.isEmpty() || files.size() > 2) {
      throw new CommandException("expected a program and a launch file; try --help");
    }
    String programFile = files.size() == 2 ? files.get(0) : "-";
    String launchFile = files.get(files.size() - 1);
    if (programFile.equals("-") && launchFile.equals("-")) {
      throw new CommandException("only one file can come from standard input");
    }
    if (launchFile.endsWith(".ptx") || launchFile.endsWith(".il")) {
      throw new CommandException("expected a launch file after '" + launchFile + "'");
    }
    Simulator simulator = simulator(arguments).withRaceDetection(!arguments.has(ALLOW_RACES));
    try {
      SourceFile json = console.read(launchFile);
      if (Executable.hasKnownFormat(json.bytes())) {
        throw new CommandException(
            "'" + json.name() + "' is a program; name its machine with --td");
      }
      Launch launch = Launch.parse(json.name(), new String(json.bytes(), UTF_8));
      SourceFile program = console.read(programFile);
      console.progress().stage("running " + launch.kernel());
      Result result = simulator.run(program.name(), new String(program.bytes(), UTF_8), launch);
      show(result, launch, arguments, console);
      return verdict(result, launch, json.name(), console);
    } catch (SimulationException failure) {
      console.err().print(failure.getMessage() + "\n");
      return 1;
    }
  }

  private static OptionalLong stepLimit(Arguments arguments) {
    Optional<String> limit = arguments.value(MAX_STEPS);
    if (limit.isPresent() && !limit.get().matches("[1-9]\\d{0,17}")) {
      throw new CommandException(MAX_STEPS + " needs a positive number, not '" + limit.get() + "'");
    }
    return limit.stream().mapToLong(Long::parseLong).findFirst();
  }

  private static Simulator simulator(Arguments arguments) {
    OptionalLong limit = stepLimit(arguments);
    return limit.isEmpty() ? new Simulator() : new Simulator().withStepLimit(limit.getAsLong());
  }

  private static void show(Result result, Launch launch, Arguments arguments, Console console) {
    result.warnings().forEach(warning -> console.err().print(warning + "\n"));
    console.print(result.output());
    for (int i = 0; arguments.has(PRINT) && i < launch.arguments().size(); i++) {
      if (launch.arguments().get(i) instanceof Argument.Buffer) {
        console.print("args[" + i + "] = " + result.buffer(i) + "\n");
      }
    }
    if (arguments.has(STATS)) {
      console.err().print("jsim: " + result.steps() + " steps\n");
    }
  }

  private static int verdict(Result result, Launch launch, String launchName, Console console) {
    long checked = 0;
    for (Argument argument : launch.arguments()) {
      if (argument instanceof Argument.Buffer buffer) {
        checked += buffer.expected().map(Values::size).orElse(0);
      }
    }
    List<Mismatch> mismatches = result.mismatches();
    if (mismatches.isEmpty()) {
      console.print(launch.kernel() + ": ok, " + checked + " values checked\n");
      return 0;
    }
    mismatches.stream()
        .limit(MISMATCHES_SHOWN)
        .forEach(mismatch -> console.err().print(launchName + ": error: " + mismatch + "\n"));
    console
        .err()
        .print(
            launch.kernel() + ": " + mismatches.size() + " of " + checked + " values are wrong\n");
    return 1;
  }
}
