package dev.jtblgen.tools.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.mc.registry.TargetTables;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The jmc command: assembly to bytes, and bytes to assembly. */
public final class Jmc extends Command {
  private static final String USAGE =
      """
      Usage: jmc [OPTION...] [FILE]
      Assembles or disassembles, from standard input if FILE is - or missing.

        jmc --td RV32.td --show-encoding program.s
        jmc --td RV32.td -filetype=bin --base=0x10000 --symbols=program.map -o program.bin program.s
        echo 0x13 0x05 0x10 0x00 | jmc --td RV32.td --disassemble
      """;
  private static final String HELP = "help";
  private static final Option ARCHITECTURE =
      Option.valued("march", "TARGET", "The target, or help");
  private static final Option LLVM_ARCHITECTURE =
      Option.valued("arch", "TARGET", "The same as -march");
  private static final Option TRIPLE =
      Option.valued("triple", "TRIPLE", "The target, as the first part of a triple");
  private static final Option PROCESSOR = Option.valued("mcpu", "NAME", "The processor, or help");
  private static final Option FEATURES =
      Option.valued("mattr", "+A,-B", "Features to turn on and off, or help");
  private static final Option ASSEMBLE = Option.flag("assemble", "Read assembly; the default");
  private static final Option DISASSEMBLE =
      Option.flag("disassemble", "Read bytes such as 0x13 0x05, and print their instructions");
  private static final Option ENCODING =
      Option.flag("show-encoding", "Print each instruction's bytes");
  private static final Option NO_ALIASES =
      Option.flag("no-aliases", "Print no instruction by an alias");
  private static final Option PRINTER =
      Option.joinable("M", "no-aliases", "The same as --no-aliases");
  private static final Option TYPE =
      Option.valued("filetype", "TYPE", "asm, the default; bin, a flat image; or null");
  private static final Option BASE =
      Option.valued("base", "ADDRESS", "Where the program is loaded; the default is 0");
  private static final Option SYMBOLS =
      Option.valued("symbols", "FILE", "Write each symbol's address and name to FILE, or to -");
  private static final Option OUTPUT =
      Option.valued("o", "FILE", "Write to FILE, not to standard output");

  private Jmc() {
    super(
        "jmc",
        USAGE,
        TargetOptions.after(
            ARCHITECTURE,
            LLVM_ARCHITECTURE,
            TRIPLE,
            PROCESSOR,
            FEATURES,
            ASSEMBLE,
            DISASSEMBLE,
            ENCODING,
            NO_ALIASES,
            PRINTER,
            TYPE,
            BASE,
            SYMBOLS,
            OUTPUT));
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
    try {
      checkFlags(arguments);
      if (printHelp(arguments, console)) {
        return 0;
      }
      return arguments.has(DISASSEMBLE)
          ? disassemble(arguments, console)
          : assemble(arguments, console);
    } catch (InvalidTargetException | MissingHookException refusal) {
      throw new CommandException(String.valueOf(refusal.getMessage()));
    }
  }

  private static void checkFlags(Arguments arguments) {
    String type = arguments.value(TYPE).orElse("asm");
    if (!List.of("asm", "bin", "null").contains(type)) {
      throw new CommandException(TYPE + " takes asm, bin or null, not '" + type + "'");
    }
    if (!arguments.values(PRINTER).stream().allMatch("no-aliases"::equals)) {
      throw new CommandException(PRINTER + " takes only no-aliases");
    }
    if (arguments.has(DISASSEMBLE)
        && (type.equals("bin") || arguments.has(SYMBOLS) || arguments.has(ASSEMBLE))) {
      throw new CommandException(
          DISASSEMBLE
              + " cannot be used with "
              + ASSEMBLE
              + ", "
              + SYMBOLS
              + " or "
              + TYPE
              + "=bin");
    }
  }

  private static Optional<String> targetName(Arguments arguments) {
    return arguments
        .value(ARCHITECTURE)
        .or(() -> arguments.value(LLVM_ARCHITECTURE))
        .or(() -> arguments.value(TRIPLE));
  }

  /** Prints the list of targets or of features, if one is asked for. */
  private static boolean printHelp(Arguments arguments, Console console) {
    if (targetName(arguments).filter(HELP::equals).isPresent()) {
      List<Target> loaded = TargetOptions.load(arguments, console);
      console.print("Targets (-march); --td and --load give others:\n");
      (loaded.isEmpty() ? TargetRegistry.load().targets() : loaded)
          .stream()
              .filter(DescribedTarget.class::isInstance)
              .forEach(it -> console.print("  %-9s %s\n".formatted(it.name(), it.description())));
      return true;
    }
    List<String> features = List.of(features(arguments).split(",", -1));
    if (arguments.value(PROCESSOR).orElse("").equals(HELP)
        || features.contains(HELP)
        || features.contains("+" + HELP)) {
      console.print(target(arguments, console).features().help());
      return true;
    }
    return false;
  }

  private static String features(Arguments arguments) {
    return String.join(",", arguments.values(FEATURES));
  }

  private static Target target(Arguments arguments, Console console) {
    Optional<String> named = targetName(arguments);
    List<Target> loaded = TargetOptions.load(arguments, console);
    if (loaded.isEmpty() && named.isEmpty()) {
      throw new CommandException("choose a target with --td FILE.td, --load JAR or -march");
    }
    return loaded.isEmpty()
        ? TargetRegistry.load().find(named.orElseThrow())
        : TargetOptions.choose(loaded, named);
  }

  private static TargetTables tables(Arguments arguments, Console console) {
    Target target = target(arguments, console);
    if (!(target instanceof DescribedTarget described)) {
      throw new CommandException("the target '" + target.name() + "' has no assembler");
    }
    return described.tables(arguments.value(PROCESSOR).orElse(""), features(arguments));
  }

  private static AssemblyTable assemblyTable(TargetTables tables) {
    return tables
        .assembly()
        .orElseThrow(() -> new CommandException("no instruction of the target has Inst bits"));
  }

  private static Listing listing(TargetTables tables, AssemblyTable table, Arguments arguments) {
    return new Listing(
        arguments.has(NO_ALIASES) || arguments.has(PRINTER)
            ? tables.asmWriter()::print
            : new InstructionPrinter(table)::print,
        arguments.has(ENCODING) ? Optional.of(table.commentString()) : Optional.empty());
  }

  /** Reads the input while the target loads, unless the target may come from the same stream. */
  private static <T> Job<T> input(
      Arguments arguments, Console console, Function<SourceFile, T> reader) {
    Job<T> job = new Job<>(() -> reader.apply(console.read(arguments.input(0))));
    return TargetOptions.readsStandardInput(arguments) ? job : job.start();
  }

  private static int disassemble(Arguments arguments, Console console) {
    Job<WrittenBytes> input = input(arguments, console, WrittenBytes::new);
    TargetTables tables = tables(arguments, console);
    AssemblyTable table = assemblyTable(tables);
    Disassembly disassembly =
        new Disassembly(new Decoder(table), listing(tables, table, arguments), input.get());
    console.progress().stage("disassembling");
    return print(arguments, console, disassembly::printTo) ? 0 : 1;
  }

  private static int assemble(Arguments arguments, Console console) {
    long base = base(arguments);
    Job<SourceFile> input = input(arguments, console, source -> source);
    TargetTables tables = tables(arguments, console);
    AssemblyTable table = assemblyTable(tables);
    Assembler assembler = new Assembler(table);
    SourceFile source = input.get();
    String type = arguments.value(TYPE).orElse("asm");
    console.progress().stage("assembling");
    Program program =
        type.equals("bin")
            ? assembler.assemble(source.bytes(), base)
            : assembler.assemblePart(source.bytes(), base);
    try (Pages pages = new Pages(OutputStream.nullOutputStream(), console)) {
      pages.addAll(program.problems(), (problem, page) -> page.report(diagnostic(problem, source)));
      if (!pages.finish()) {
        return 1;
      }
    }
    if (type.equals("bin")) {
      console.write(arguments.value(OUTPUT).orElse("-"), false, out -> out.write(program.image()));
    } else if (type.equals("asm")) {
      Listing listing = listing(tables, table, arguments);
      if (!print(
          arguments,
          console,
          pages ->
              pages.addAll(program.listing(), (line, page) -> listing.add(line, source, page)))) {
        return 1;
      }
    }
    arguments.value(SYMBOLS).ifPresent(file -> console.write(file, symbols(program)));
    return 0;
  }

  private static Diagnostic diagnostic(Program.Problem problem, SourceFile source) {
    Span span = new Span(source, problem.start(), problem.end());
    return problem.isError()
        ? Diagnostic.error("assembly", span, problem.message())
        : Diagnostic.warning("assembly", span, problem.message());
  }

  /** Streams a listing, and returns false after an error. A file is then left as it was. */
  private static boolean print(Arguments arguments, Console console, Consumer<Pages> printer) {
    boolean[] isValid = {false};
    Consumer<OutputStream> writer =
        out -> {
          try (Pages pages = new Pages(out, console)) {
            printer.accept(pages);
            isValid[0] = pages.finish();
          }
        };
    String output = arguments.value(OUTPUT).orElse("-");
    if (arguments.value(TYPE).orElse("asm").equals("null")) {
      writer.accept(OutputStream.nullOutputStream());
    } else if (output.equals("-")) {
      console.write(output, false, unchecked(writer));
    } else {
      try (OutputFile file = OutputFile.prepare(Path.of(output), unchecked(writer))) {
        if (isValid[0]) {
          file.commit(false);
        }
      }
    }
    return isValid[0];
  }

  /** Lets whoever opened the output name it when writing fails. */
  private static OutputFile.Content unchecked(Consumer<OutputStream> writer) {
    return out -> {
      try {
        writer.accept(out);
      } catch (UncheckedIOException failure) {
        throw failure.getCause();
      }
    };
  }

  private static long base(Arguments arguments) {
    String text = arguments.value(BASE).orElse("0");
    boolean isHex = text.matches("0[xX].*");
    try {
      return Long.parseUnsignedLong(text.substring(isHex ? 2 : 0), isHex ? 16 : 10);
    } catch (NumberFormatException malformed) {
      throw new CommandException(BASE + " takes a number such as 0x1000, not '" + text + "'");
    }
  }

  private static String symbols(Program program) {
    return program.symbols().entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Long::compareUnsigned))
        .map(symbol -> "%08x %s\n".formatted(symbol.getValue(), symbol.getKey()))
        .collect(joining());
  }
}
