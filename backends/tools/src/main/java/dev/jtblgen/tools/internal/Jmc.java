package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** The jmc command: assembly to bytes, and bytes to assembly. */
public final class Jmc extends Command {
  private static final String USAGE =
      """
      Usage: jmc [OPTION...] [FILE]
      Assembles or disassembles, from standard input if FILE is - or missing.

        jmc --td RV32.td --show-encoding program.s
        jmc --td RV32.td -filetype=obj -o program.o program.s
        jmc --td RV32.td --disassemble program.o
        jmc --td RV32.td -filetype=bin --base=0x10000 --symbols=program.map -o program.bin program.s
        echo 0x13 0x05 0x10 0x00 | jmc --td RV32.td --disassemble
      """;

  private Jmc() {
    super("jmc", USAGE, JmcFlags.OPTIONS);
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Jmc().run(arguments, Console.system()));
  }

  /** Runs the command on the given streams and returns its exit status. */
  public static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
    return new Jmc().run(arguments, Console.of(in, out, err));
  }

  @Override
  protected int execute(Arguments arguments, Console console) {
    JmcFlags flags = new JmcFlags(arguments);
    try {
      if (flags.target.equals(Optional.of("help"))) {
        List<Target> loaded = TargetOptions.load(arguments, console);
        console.print(
            "Targets (-march); --td and --load give others:\n"
                + TargetOptions.list(loaded, DescribedTarget.class));
        return 0;
      }
      if (SubtargetOptions.asksForHelp(arguments)) {
        console.print(target(flags, arguments, console).features().help());
        return 0;
      }
      Translation translation = translation(flags, arguments, console);
      SourceFile input = console.read(arguments.input(0));
      boolean isValid =
          flags.disassembles ? translation.disassemble(input) : translation.assemble(input);
      return isValid ? 0 : 1;
    } catch (InvalidTargetException | MissingHookException refusal) {
      throw new CommandException(String.valueOf(refusal.getMessage()));
    } catch (RuntimeException failure) {
      throw TargetOptions.blame(failure, arguments, console);
    }
  }

  private static Target target(JmcFlags flags, Arguments arguments, Console console) {
    List<Target> loaded = TargetOptions.load(arguments, console);
    if (loaded.isEmpty() && flags.target.isEmpty()) {
      throw new CommandException("choose a target with --td FILE.td, --load JAR or -march");
    }
    return loaded.isEmpty()
        ? TargetRegistry.load().find(flags.target.orElseThrow())
        : TargetOptions.choose(loaded, flags.target);
  }

  private static Translation translation(JmcFlags flags, Arguments arguments, Console console) {
    Target target = target(flags, arguments, console);
    if (!(target instanceof DescribedTarget described)) {
      throw new CommandException("the target '" + target.name() + "' has no assembler");
    }
    return new Translation(
        flags,
        console,
        described.tables(
            SubtargetOptions.processor(arguments), SubtargetOptions.features(arguments)));
  }
}
