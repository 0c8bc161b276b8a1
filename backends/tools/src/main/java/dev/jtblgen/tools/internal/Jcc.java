package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.tools.internal.cc.CcFlags;
import dev.jtblgen.tools.internal.cc.Driver;
import dev.jtblgen.tools.internal.cc.Platform;
import dev.jtblgen.tools.internal.common.RegionOptions;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The jcc command: C, IR, assembly and objects to a program. */
public final class Jcc extends Command {
  private static final String HELP =
      """
      Usage: jcc --td FILE.td [OPTION...] FILE...
      Builds a program for a described machine from .c, .ll, .bc, .s, .S, .o and .a files.

        jcc --td RV32.td -O2 hello.c -o hello
        jcc --td RV32.td -O2 -g -c main.c
        jcc --td AVR.td -Os main.c timer.S --map blink.map -o blink.hex

      The machine:
        --td=FILE.td            Generate, compile and use the target that this describes
        --td-define=NAME        Define a preprocessor macro for --td
        --load=JAR              Use a target that was built with the annotation processor
        -march=TARGET           Choose among several loaded targets
        -mcpu=NAME              The processor, or help
        -mattr=+A,-B            Features to turn on and off, or help
        --rom=ORIGIN,SIZE       Memory for code and constants; may be repeated
        --ram=ORIGIN,SIZE       Memory for variables and the stack; may be repeated

      Compiling:
        -o FILE                 The output; by default a.out, or the source's name with a new suffix
        -E, -S, -c              Stop after the preprocessor, the compiler or the assembler
        -emit-llvm              With -S or -c, stop at clang's IR
        -O0 to -O3, -Os, -Oz    Optimize; C is not optimized by default
        -g                      Add line numbers for a debugger
        -I DIR                  Look in DIR for headers, and for what assembly or --td includes
        -D, -U, -isystem, -iquote, -include, -M..., -f..., -W..., -std=, -Xclang
                                Go to clang
        -x LANGUAGE             Of the files that follow: c, ir, assembler, assembler-with-cpp, none
        --clang=PROGRAM         The clang to run; by default $JTBLGEN_CLANG, or one on the PATH
        --target=TRIPLE         What clang compiles for; by default one that suits the machine
        -v                      Show clang's commands, and the symbols that jcc supplies

      Linking. The options with two dashes may also follow -Wl,
        -L DIR, -l NAME         Look in DIR for libraries; use libNAME.a
        --oformat=FORMAT        elf, binary or ihex; by default .bin and .hex decide, or else elf
        --map=FILE              Write where each section and symbol lies
        --entry=SYMBOL          Start here, and not at _start
        --defsym=NAME=VALUE     Define a symbol
        -u SYMBOL               Link and keep a symbol that nothing uses
        -s                      Leave out symbols and debug information
        -nostartfiles           Supply no start-up code and no vector table
        -nodefaultlibs          Supply no exit, abort, write, read or their kin
        -nostdlib               Both; the routines that the compiler calls are still supplied

        --help                  Print this text
        --version               Print the version
      """;

  private Jcc() {
    super("jcc", HELP, List.of());
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Jcc().run(unparsed(arguments), Console.system()));
  }

  /** Runs the command on the given streams and returns its exit status. */
  public static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
    return new Jcc().run(unparsed(arguments), Console.of(in, out, err));
  }

  /**
   * {@link CcFlags} parses cc's options, so {@code Command} sees only {@code --help} and {@code
   * --version} as options.
   */
  private static String[] unparsed(String[] words) {
    Stream<String> general = Stream.of(words).filter(word -> word.matches("--?(help|version)"));
    return Stream.of(general, Stream.of("--"), Stream.of(words))
        .flatMap(part -> part)
        .toArray(String[]::new);
  }

  @Override
  protected String help(Arguments arguments) {
    return HELP;
  }

  @Override
  protected int execute(Arguments words, Console console) {
    CcFlags flags = new CcFlags(words.positional());
    Arguments arguments =
        Arguments.parse(
            TargetOptions.after(RegionOptions.ROM, RegionOptions.RAM),
            flags.targetWords().toArray(String[]::new));
    boolean wantsHelp = SubtargetOptions.asksForHelp(arguments);
    if (!flags.hasInputs() && !wantsHelp) {
      throw new CommandException("no input files; try --help");
    }
    try {
      Target target = target(TargetOptions.load(arguments, console), flags.architecture());
      if (wantsHelp) {
        console.print(target.features().help());
        return 0;
      }
      Platform platform =
          Platform.of(
              target,
              SubtargetOptions.processor(arguments),
              SubtargetOptions.features(arguments),
              board -> RegionOptions.apply(board, arguments));
      return new Driver(flags, platform, console).run() ? 0 : 1;
    } catch (InvalidTargetException | MissingHookException refusal) {
      throw new CommandException(String.valueOf(refusal.getMessage()));
    } catch (RuntimeException failure) {
      throw TargetOptions.blame(failure, arguments, console);
    }
  }

  private static Target target(List<Target> loaded, Optional<String> name) {
    if (loaded.isEmpty()) {
      return TargetRegistry.load()
          .find(
              name.orElseThrow(
                  () -> new CommandException("choose a target with --td FILE.td or --load JAR")));
    }
    Target target = TargetOptions.choose(loaded, name);
    if (name.isPresent() && !List.of(target.name(), target.architecture()).contains(name.get())) {
      throw new CommandException(
          "-march names a target, which here is '%s'; -mcpu and -mattr choose its instructions"
              .formatted(target.name()));
    }
    return target;
  }
}
