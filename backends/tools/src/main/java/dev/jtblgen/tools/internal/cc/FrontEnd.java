package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.lang.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs clang on the user's sources. It is looked for only when the first of them needs it. */
final class FrontEnd {
  /**
   * The host's headers are left out. The vectorizers are off, since most vectors would only be
   * split into scalars again.
   */
  private static final List<String> ALWAYS =
      List.of("-nostdlibinc", "-fno-pic", "-fno-vectorize", "-fno-slp-vectorize", "-D__jtblgen__");

  /**
   * LLVM's optimizer introduces calls of these functions, which a program without a C library
   * lacks.
   */
  private static final String INTRODUCED_CALLS =
      "puts calloc memchr memrchr strchr strcpy stpcpy strncpy wcslen fwrite fputs fputc exp2 exp2f"
          + " ldexp ldexpf";

  private record SetUp(Clang clang, List<String> flags) {}

  private final CcFlags flags;
  private final Platform platform;
  private final Console console;
  private @Nullable SetUp setUp;

  FrontEnd(CcFlags flags, Platform platform, Console console) {
    this.flags = flags;
    this.platform = platform;
    this.console = console;
  }

  /**
   * What clang writes for a source.
   *
   * @param product the file that is being made, as a list of dependencies names it
   */
  byte[] run(Input input, SourceFile source, String product, String... action) {
    List<String> arguments = arguments(input, List.of(action), dependencyFlags(product));
    if (flags.isVerbose) {
      console.err().println(String.join(" ", setUp().clang().command(arguments)));
    }
    Clang.Run run = launch(arguments, input, source);
    console.err().print(run.messages());
    if (run.status() != 0 && run.messages().isEmpty()) {
      throw new CommandException(
          "'%s' failed on '%s', with the status %d"
              .formatted(setUp().clang().program(), source.name(), run.status()));
    } else if (run.status() != 0) {
      throw new ReportedException();
    }
    return run.output().toArray();
  }

  /**
   * Compiles a source to bitcode again with line tables, so that an error can be given its line.
   */
  Optional<byte[]> withLines(Input input, SourceFile source) {
    List<String> action = List.of("-c", "-emit-llvm", "-gline-tables-only", "-w");
    Clang.Run run = launch(arguments(input, action, List.of()), input, source);
    return run.status() == 0 ? Optional.of(run.output().toArray()) : Optional.empty();
  }

  /** Compiles one of jcc's own routines to bitcode, without the user's flags. */
  byte[] compileOwn(String source, List<String> macros) {
    List<String> arguments = new ArrayList<>(setUp().flags());
    arguments.addAll(macros);
    Collections.addAll(
        arguments, "-Os", "-ffp-contract=off", "-c", "-emit-llvm", "-o", "-", "-x", "c", "-");
    Clang.Run run = setUp().clang().run(arguments, source.getBytes(UTF_8));
    if (run.status() != 0) {
      throw new CommandException(
          "clang cannot compile a routine of jcc:\n" + run.messages().strip());
    }
    return run.output().toArray();
  }

  private Clang.Run launch(List<String> arguments, Input input, SourceFile source) {
    return setUp().clang().run(arguments, isPiped(input) ? source.bytes() : new byte[0]);
  }

  private List<String> arguments(Input input, List<String> action, List<String> dependencies) {
    List<String> arguments = new ArrayList<>(setUp().flags());
    arguments.addAll(flags.forClang);
    arguments.addAll(dependencies);
    arguments.addAll(action);
    Collections.addAll(arguments, "-Qunused-arguments", "-o", "-");
    Collections.addAll(arguments, "-x", input.kind().language);
    // clang would take a name that starts with @ for a file of options.
    arguments.add(isPiped(input) ? "-" : input.name().replaceFirst("^@", "./@"));
    return arguments;
  }

  /** jcc has read the source already, and only a regular file can be read again. */
  private static boolean isPiped(Input input) {
    return input.name().equals("-") || !Files.isRegularFile(Path.of(input.name()));
  }

  /** clang would derive these names from its own output, which is a pipe. */
  private List<String> dependencyFlags(String product) {
    List<String> words = new ArrayList<>(flags.forDependencies);
    if (words.contains("-MD") || words.contains("-MMD")) {
      if (!words.contains("-MF")) {
        Collections.addAll(words, "-MF", Input.withSuffix(product, ".d"));
      }
      if (!words.contains("-MT") && !words.contains("-MQ")) {
        Collections.addAll(words, "-MQ", product);
      }
    }
    return words;
  }

  private SetUp setUp() {
    if (setUp == null) {
      Clang clang = Clang.find(flags.clang, System.getenv());
      List<String> all =
          new ArrayList<>(
              flags
                  .triple
                  .map(triple -> List.of(Triples.TARGET_FLAG + triple))
                  .orElseGet(() -> new Triples(platform).choose(clang)));
      all.addAll(ALWAYS);
      all.add("-D__jtblgen_" + platform.target().name().replaceAll("\\W", "_") + "__");
      if (!flags.hasSystemHeaders) {
        List.of(INTRODUCED_CALLS.split(" ", -1)).forEach(name -> all.add("-fno-builtin-" + name));
      }
      if (console.colored()) {
        all.add("-fcolor-diagnostics");
      }
      setUp = new SetUp(clang, all);
    }
    return setUp;
  }
}
