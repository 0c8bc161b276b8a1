package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.lsp.internal.Log;
import dev.jtblgen.lsp.internal.Server;
import dev.jtblgen.lsp.internal.Transport;
import dev.jtblgen.lsp.internal.workspace.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code jtblgen lsp}: the language server, with the flags of LLVM's tblgen-lsp-server. */
final class LspAction implements Subcommand {
  static final String WORD = "lsp";

  private static final Option DATABASE =
      Option.valued(
          "tablegen-compilation-database", "FILE", "Read this tablegen_compile_commands.yml too");
  private static final Option EXTRA_FOLDER =
      Option.valued("tablegen-extra-dir", "DIR", "The same as -I");
  private static final Option LOG =
      Option.valued("log", "LEVEL", "Log at the level error (the default), info or verbose");
  private static final Option PRETTY = Option.flag("pretty", "Indent the server's messages");
  private static final Option STYLE =
      Option.valued(
          "input-style", "STYLE", "standard, or delimited for messages between // ----- lines");
  private static final Option LIT_TEST =
      Option.flag("lit-test", "The same as --input-style=delimited --pretty --log=verbose");
  private static final Option STDIO =
      Option.flag("stdio", "Use standard input and output, as the server always does");

  @Override
  public String usage() {
    return """
        Usage: jtblgen lsp [OPTION...]

        A language server for .td files, on standard input and output. An editor starts it.
        It finds the root and the include folders of each file by itself.
        """;
  }

  @Override
  public List<Option> settings() {
    return List.of(DATABASE, EXTRA_FOLDER, LOG, PRETTY, STYLE, LIT_TEST, STDIO);
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of(Invocation.INCLUDE, Invocation.DEFINE);
  }

  /** LLVM's extension for VS Code starts a program with such a flag, and cannot add a word. */
  static boolean isImplied(Arguments arguments) {
    return arguments.has(DATABASE) || arguments.has(EXTRA_FOLDER);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    Console console = invocation.console();
    if (arguments.positional().size() > 1) {
      throw new CommandException(WORD + " takes no file; the editor opens them");
    }
    boolean isTest = arguments.has(LIT_TEST);
    Transport.Style style =
        choice(arguments, STYLE, isTest ? Transport.Style.DELIMITED : Transport.Style.STANDARD);
    Log.Level level = choice(arguments, LOG, isTest ? Log.Level.VERBOSE : Log.Level.ERROR);
    Settings settings =
        new Settings(
            paths(arguments, Invocation.INCLUDE, EXTRA_FOLDER),
            arguments.values(Invocation.DEFINE),
            paths(arguments, DATABASE),
            LspAction::buildFolders);
    try {
      return new Server(
              settings,
              DescriptionLoader.cacheFolder(System.getenv()).toPath(),
              new Transport(console.in(), console.out(), style),
              new Log(console.err(), level),
              isTest || arguments.has(PRETTY))
          .run();
    } catch (IOException failure) {
      throw CommandException.io("read", "<stdin>", failure);
    }
  }

  private static <E extends Enum<E>> E choice(Arguments arguments, Option option, E usual) {
    List<E> choices = Arrays.asList(usual.getDeclaringClass().getEnumConstants());
    List<String> names = choices.stream().map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    String given = arguments.value(option).orElse(names.get(choices.indexOf(usual)));
    if (!names.contains(given)) {
      throw new CommandException(
          option + " takes one of " + String.join(", ", names) + ", not '" + given + "'");
    }
    return choices.get(names.indexOf(given));
  }

  private static List<Path> paths(Arguments arguments, Option... options) {
    return Stream.of(options)
        .flatMap(option -> arguments.values(option).stream())
        .map(name -> Path.of(name).toAbsolutePath().normalize())
        .toList();
  }

  /** A build file that cannot be read names no folder, and the server then guesses. */
  private static List<Path> buildFolders(Path file) {
    try {
      BuildLayout layout = BuildLayout.around(file, IncludeResolver::folder);
      Stream<Path> resources =
          layout.resources.stream()
              .filter(root -> root.prefix().isEmpty())
              .map(BuildLayout.Root::folder);
      return Stream.concat(layout.includes.stream(), resources)
          .filter(Files::isDirectory)
          .distinct()
          .toList();
    } catch (IOException | InvalidPathException unreadable) {
      return List.of();
    }
  }
}
