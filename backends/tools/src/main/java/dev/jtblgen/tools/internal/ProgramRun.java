package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.iss.Executable;
import dev.jtblgen.iss.ProgramException;
import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.SimulationBuilder;
import dev.jtblgen.iss.Stop;
import dev.jtblgen.iss.gdb.GdbServer;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.tools.internal.common.RegionOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What jsim does with {@code --td} or {@code --load}: it runs a program of a described machine. */
final class ProgramRun {
  private static final Option PROFILE =
      Option.flag("profile", "Report the cost by function and by instruction");
  private static final Option TRACE = Option.flag("trace", "Show each step, and what it changed");
  private static final Option GDB =
      Option.valued("gdb", "PORT", "Wait for GDB on this port of 127.0.0.1; 0 picks a free one");
  private static final Option BASE =
      Option.valued("base", "ADDRESS", "Load the program as a flat image at this address");
  private static final Option TARGET =
      Option.valued("march", "NAME", "The target, if several are loaded");
  static final List<Option> OPTIONS =
      TargetOptions.after(PROFILE, TRACE, GDB, BASE, RegionOptions.ROM, RegionOptions.RAM, TARGET);

  private static final long DEFAULT_STEP_LIMIT = 100_000_000_000L;
  private static final int MOST_PORT = 0xFFFF;
  private static final String STAND_IN =
      "jsim: the description has no Debugger, so first tell GDB 'set architecture %s'\n";

  private final Arguments arguments;
  private final Console console;

  ProgramRun(Arguments arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
  }

  /** Returns the exit status. */
  int run(OptionalLong limit, boolean showsStats) {
    TargetOptions.requireDescriptionForIncludes(arguments);
    try {
      Target target =
          TargetOptions.choose(TargetOptions.load(arguments, console), arguments.value(TARGET));
      if (SubtargetOptions.asksForHelp(arguments)) {
        console.print(target.features().help());
        return 0;
      }
      return run(target, limit.orElse(DEFAULT_STEP_LIMIT), showsStats);
    } catch (InvalidTargetException | MissingHookException | ProgramException refusal) {
      throw new CommandException(String.valueOf(refusal.getMessage()));
    } catch (RuntimeException failure) {
      throw TargetOptions.blame(failure, arguments, console);
    }
  }

  private int run(Target target, long limit, boolean showsStats) {
    TracePrinter trace = new TracePrinter(console);
    Simulation simulation = load(target, trace);
    trace.nameAddressesBy(simulation);
    Optional<String> port = arguments.value(GDB);
    Stop stop = port.isPresent() ? debug(simulation, port.get(), limit) : run(simulation, limit);
    trace.flush();
    if (arguments.has(PROFILE)) {
      console.err().print(ProfileReport.of(simulation));
    }
    if (showsStats) {
      console.err().print("instructions: " + simulation.instructions() + "\n");
      console.err().print("cycles: " + simulation.cycles() + "\n");
    }
    if (stop instanceof Stop.Exited exited) {
      return exited.status();
    } else if (stop instanceof Stop.Interrupted && port.isPresent()) {
      console.err().print("jsim: the debugger has ended the program\n");
      return 0;
    }
    throw new CommandException(
        simulation.program().name()
            + ": "
            + simulation.describe(stop)
            + (stop instanceof Stop.Fault ? StackOverflowHint.hint(simulation) : "")
            + (stop instanceof Stop.LimitReached ? "; --max-steps sets the limit" : ""));
  }

  private Stop run(Simulation simulation, long limit) {
    console.progress().stage("running " + simulation.program().name());
    return simulation.run(limit);
  }

  private Stop debug(Simulation simulation, String port, long limit) {
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > MOST_PORT) {
      throw new CommandException(GDB + " needs a port from 0 to 65535, not '" + port + "'");
    }
    try (GdbServer server = GdbServer.listen(Integer.parseInt(port))) {
      console
          .err()
          .print("jsim: waiting for GDB on 127.0.0.1:" + server.address().getPort() + "\n");
      // GDB takes its architecture from an ELF file that names a machine, so the user must override
      // that.
      if (simulation.program().elf().filter(it -> it.header().machine() != 0).isPresent()) {
        GdbServer.standIn(simulation).ifPresent(it -> console.err().print(STAND_IN.formatted(it)));
      }
      console.err().flush();
      console.progress().stage("serving GDB");
      return server.serve(simulation, limit);
    } catch (IOException failure) {
      throw new CommandException(
          "cannot serve GDB on the port " + port + ": " + failure.getMessage());
    }
  }

  private Simulation load(Target target, TracePrinter trace) {
    List<String> words = arguments.positional();
    if (words.isEmpty()) {
      throw new CommandException("expected a program to run; try --help");
    }
    if (!(target instanceof DescribedTarget described)) {
      throw new CommandException(
          "the target '" + target.name() + "' is no Machine; run its kernels without --td");
    }
    String processor = SubtargetOptions.processor(arguments);
    String features = SubtargetOptions.features(arguments);
    SimulationBuilder builder =
        Simulation.builder(described)
            .processor(processor)
            .features(features)
            .input(console.in())
            .output(console.out())
            .error(console.err())
            .arguments(words.subList(1, words.size()));
    Optional<Board> board =
        described.tables(processor, features).board().map(it -> RegionOptions.apply(it, arguments));
    board.ifPresent(builder::board);
    if (arguments.has(PROFILE)) {
      builder.profile();
    }
    if (!arguments.has(GDB)) {
      builder.stopWhenStuck();
    }
    if (arguments.has(TRACE)) {
      builder.tracer(trace).error(trace.inOrder(console.err()));
    }
    return builder.load(read(console.read(words.get(0)), board));
  }

  private Executable read(SourceFile file, Optional<Board> board) {
    Optional<String> base = arguments.value(BASE);
    if (Executable.hasKnownFormat(file.bytes())) {
      if (base.isPresent()) {
        throw new CommandException(
            BASE + " is for flat images, but '" + file.name() + "' has its own addresses");
      }
      return Executable.read(file.name(), file.bytes());
    }
    Optional<Long> address =
        base.isPresent()
            ? RegionOptions.number(base.get())
            : board.filter(it -> file.name().endsWith(".bin")).flatMap(ProgramRun::startOfCode);
    if (address.isEmpty()) {
      throw new CommandException(
          base.isPresent()
              ? BASE + " needs an address, not '" + base.get() + "'"
              : "%s: this is neither an ELF file nor Intel HEX; a flat image needs %s"
                  .formatted(file.name(), BASE));
    }
    return Executable.flat(file.name(), file.bytes(), address.get());
  }

  /** The first ROM of the code's space, or else its first RAM. */
  private static Optional<Long> startOfCode(Board board) {
    return board.regions().stream()
        .filter(region -> region.space() == board.codeSpace())
        .min((first, second) -> Boolean.compare(first.isWritable(), second.isWritable()))
        .map(MemoryRegion::fileOrigin);
  }
}
