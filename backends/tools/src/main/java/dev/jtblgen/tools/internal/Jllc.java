package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.link.IrLibrary;
import dev.jtblgen.ir.link.Linker;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.Target;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The jllc command: LLVM IR to assembly. */
public final class Jllc extends Command {
  private static final String USAGE =
      """
      Usage: jllc [OPTION...] [FILE]
      Compiles LLVM IR, as text or bitcode, from standard input if FILE is - or missing.

        jllc -march=nvptx64 -mcpu=sm_80 kernel.ll
        jllc -mcpu=sm_80 --link libdevice.10.bc kernel.bc
        jllc -march=amdil -mcpu=cypress -O0 -o kernel.il kernel.ll
        jllc -march=ptx32 -mcpu=help
        jllc --td RV32.td program.ll
      """;
  private static final String HELP = "help";

  private static final Option ARCHITECTURE =
      Option.valued(
          "march", "TARGET", "The target, or help; by default the module's triple decides");
  private static final Option TRIPLE =
      Option.valued("mtriple", "TRIPLE", "The target, as the first part of a triple");

  private static final Option LEVEL =
      Option.joined("O", "LEVEL", "From 0 to 3, or s for small code; the default is 2");
  private static final Option FUNCTION_SECTIONS =
      Option.flag("function-sections", "Give each function of a Machine a section of its own");
  private static final Option DATA_SECTIONS =
      Option.flag("data-sections", "Give each variable of a Machine a section of its own");
  private static final Option FORCE_DWARF =
      Option.flag("force-dwarf-frame-section", "Describe every frame of a Machine to a debugger");
  private static final Option LINK =
      Option.valued("link", "FILE", "Add what the module needs from FILE; may be repeated");
  private static final Option REFLECT =
      Option.valued("nvvm-reflect-add", "NAME=INT", "An answer for __nvvm_reflect");
  private static final Option PRINT_PASS =
      Option.valued(
          "print-after", "PASS,...", "Show the code after these passes, on standard error");
  private static final Option PRINT_PASSES =
      Option.flag("print-after-all", "Show the code after each pass, on standard error");
  private static final Option OUTPUT =
      Option.valued("o", "FILE", "Write to FILE, not to standard output");

  private record Input(SourceFile source, IrModule module) {
    Position start() {
      return IrReader.isBitcode(source.bytes())
          ? Position.inBinary(source.name())
          : Position.startOf(source.name(), source.bytes());
    }
  }

  private Jllc() {
    super(
        "jllc",
        USAGE,
        TargetOptions.after(
            ARCHITECTURE,
            TRIPLE,
            LEVEL,
            FUNCTION_SECTIONS,
            DATA_SECTIONS,
            FORCE_DWARF,
            LINK,
            REFLECT,
            PRINT_PASS,
            PRINT_PASSES,
            OUTPUT));
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Jllc().run(arguments, Console.system()));
  }

  /** Runs the command on the given streams and returns its exit status. */
  public static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
    return new Jllc().run(arguments, Console.of(in, out, err));
  }

  @Override
  protected int execute(Arguments arguments, Console console) {
    try {
      compile(arguments, console);
      return 0;
    } catch (InvalidTargetException unknown) {
      throw new CommandException(String.valueOf(unknown.getMessage()));
    } catch (IrException refusal) {
      console.err().println(String.valueOf(refusal.getMessage()).stripTrailing());
      return 1;
    } catch (RuntimeException failure) {
      throw TargetOptions.blame(failure, arguments, console);
    }
  }

  private static void compile(Arguments arguments, Console console) {
    Optional<String> named = arguments.value(ARCHITECTURE).or(() -> arguments.value(TRIPLE));
    MachineOptions options = options(arguments);
    boolean wantsHelp = SubtargetOptions.asksForHelp(arguments);
    TargetOptions.requireDescriptionForIncludes(arguments);
    Supplier<Input> reading = startReading(arguments, console, new Workers(options.threads()));
    List<Target> loaded = TargetOptions.load(arguments, console);
    if (named
        .map(HELP::equals)
        .orElse(wantsHelp && arguments.positional().isEmpty() && loaded.size() != 1)) {
      console.print("Targets (-march):\n" + TargetOptions.list(loaded, Target.class));
      return;
    }
    Optional<CodeGenTarget> chosen =
        loaded.isEmpty() || (loaded.size() > 1 && named.isEmpty())
            ? named.map(CodeGenTarget::find)
            : Optional.of(CodeGenTarget.of(TargetOptions.choose(loaded, named)));
    if (wantsHelp && chosen.isPresent()) {
      console.print(chosen.get().features().help());
      return;
    }
    // A mistake in the flags is reported before standard input is waited for.
    Optional<TargetMachine> machine = chosen.map(target -> target.createMachine(options));
    console.progress().stage("reading the module");
    Input input = reading.get();
    IrModule module = input.module();
    if (arguments.has(LINK)) {
      console.progress().stage("linking");
      link(module, arguments, console);
    }
    if (wantsHelp) {
      console.print(targetOf(module, loaded).features().help());
      return;
    }
    try {
      console.progress().stage("compiling");
      String assembly =
          machine
              .orElseGet(() -> targetOf(module, loaded).createMachine(options))
              .consume(module, listener(arguments, console));
      console.write(arguments.value(OUTPUT).orElse("-"), assembly);
    } catch (IrException refusal) {
      // A fault of the module as a whole is placed at its start.
      throw refusal.position().isKnown()
          ? refusal
          : new IrException(input.start(), refusal.reason());
    }
  }

  /**
   * A regular file is read on another thread while the target is loaded. Any other input may block,
   * so it is read only when it is needed.
   */
  private static Supplier<Input> startReading(
      Arguments arguments, Console console, Workers workers) {
    Supplier<Input> reading =
        () -> {
          SourceFile source = console.read(arguments.input(0));
          return new Input(source, IrReader.read(source.name(), source.bytes(), workers));
        };
    List<String> names = arguments.positional();
    boolean isFile = names.size() == 1 && !names.contains("-") && new File(names.get(0)).isFile();
    return isFile ? DeepStack.start(reading) : reading;
  }

  private static void link(IrModule module, Arguments arguments, Console console) {
    List<IrLibrary> libraries = new ArrayList<>();
    for (String name : new LinkedHashSet<>(arguments.values(LINK))) {
      SourceFile file = console.read(name);
      libraries.add(IrLibrary.read(file.name(), file.bytes()));
    }
    for (String warning : Linker.link(module, libraries)) {
      console.err().println(warning);
    }
  }

  private static MachineOptions options(Arguments arguments) {
    String level = arguments.value(LEVEL).orElse("2");
    boolean isForSize = List.of("s", "z").contains(level);
    if (!isForSize && !List.of("0", "1", "2", "3").contains(level)) {
      throw new CommandException(LEVEL + " takes 0, 1, 2, 3, s or z, not '" + level + "'");
    }
    return MachineOptions.DEFAULT
        .withProcessor(SubtargetOptions.processor(arguments))
        .withFeatures(SubtargetOptions.features(arguments))
        .withOptimizationLevel(isForSize ? 2 : Integer.parseInt(level))
        .withOptimizationForSize(isForSize)
        .withOwnSections(arguments.has(FUNCTION_SECTIONS), arguments.has(DATA_SECTIONS))
        .withForcedDwarf(arguments.has(FORCE_DWARF))
        .withReflection(reflection(arguments))
        .withThreads(
            arguments.has(PRINT_PASS) || arguments.has(PRINT_PASSES)
                ? 1
                : Runtime.getRuntime().availableProcessors());
  }

  private static Map<String, Integer> reflection(Arguments arguments) {
    Map<String, Integer> answers = new HashMap<>();
    for (String list : arguments.values(REFLECT)) {
      for (String answer : list.split(",", -1)) {
        if (!answer.matches("[^=]+=-?\\d{1,9}")) {
          throw new CommandException(REFLECT + " takes NAME=INTEGER, not '" + answer + "'");
        }
        int equals = answer.indexOf('=');
        answers.put(answer.substring(0, equals), Integer.valueOf(answer.substring(equals + 1)));
      }
    }
    return answers;
  }

  private static CompileListener listener(Arguments arguments, Console console) {
    List<String> shown = new ArrayList<>();
    for (String list : arguments.values(PRINT_PASS)) {
      shown.addAll(List.of(list.split(",", -1)));
    }
    return new CompileListener() {
      @Override
      public void beforePasses(List<String> names) {
        for (String name : shown) {
          if (!names.contains(name)) {
            throw new CommandException(
                "%s takes no pass '%s'; the passes are %s"
                    .formatted(PRINT_PASS, name, String.join(", ", names)));
          }
        }
      }

      @Override
      public void warning(String diagnostic) {
        console.err().println(diagnostic.stripTrailing());
      }

      @Override
      public void afterPass(String pass, Supplier<String> code) {
        if (arguments.has(PRINT_PASSES) || shown.contains(pass)) {
          console.err().print("; After " + pass + "\n" + code.get());
        }
      }
    };
  }

  private static CodeGenTarget targetOf(IrModule module, List<Target> loaded) {
    if (!loaded.isEmpty()) {
      return CodeGenTarget.of(
          TargetOptions.choose(loaded, Optional.of(module.triple()).filter(it -> !it.isEmpty())));
    }
    try {
      return CodeGenTarget.find(module.triple());
    } catch (InvalidTargetException unknown) {
      String fault =
          module.triple().isEmpty()
              ? "the module has no triple"
              : "no target has the module's triple, " + module.triple();
      throw new CommandException(fault + "; choose one with -march (-march=help lists them)");
    }
  }
}
