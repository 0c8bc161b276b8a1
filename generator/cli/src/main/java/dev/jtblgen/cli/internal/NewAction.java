package dev.jtblgen.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** {@code jtblgen new NAME DIR}: writes a small, working target as a Maven project. */
final class NewAction implements Subcommand {
  static final String WORD = "new";

  private static final String DESCRIPTION = "src/main/resources/@Name@.td";

  /**
   * The resource that each file of the project is made from. No resource is named as a file of Git
   * is, because Maven leaves such files out of a jar.
   */
  private static final Map<String, String> FILES =
      Map.of(
          ".gitattributes",
          "gitattributes.txt",
          ".gitignore",
          "gitignore.txt",
          "README.md",
          "README.md",
          "pom.xml",
          "pom.xml",
          DESCRIPTION,
          "Target.td",
          "src/main/java/@name@/@Name@Description.java",
          "Description.java.txt",
          "src/test/java/@name@/@Name@Test.java",
          "Test.java.txt",
          "pi.c",
          "pi.c",
          "src/test/resources/factorial.ll",
          "factorial.ll");

  @Override
  public String usage() {
    return """
        Usage: jtblgen new NAME DIR
        Writes a small, working target as a Maven project. DIR must be empty or not exist.

        Examples:
          jtblgen new Toy toy
          jcc --td toy/src/main/resources/Toy.td toy/pi.c -o pi
          jsim --td toy/src/main/resources/Toy.td pi
        """;
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of();
  }

  @Override
  public int run(Invocation invocation) {
    List<String> words = invocation.arguments().positional();
    if (words.size() != 3) {
      throw new CommandException("new needs a name and a folder: jtblgen new NAME DIR");
    }
    String name = words.get(1);
    String lowerCase = name.toLowerCase(Locale.ROOT);
    if (!name.matches("[A-Za-z][A-Za-z0-9_]*")
        || !SourceVersion.isName(lowerCase)
        || lowerCase.equals("java")) {
      throw new CommandException(
          "'"
              + name
              + "' cannot name a target: it has letters, digits and _, and in lower case it is a Java package");
    }
    String type = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    String version = resource("version.txt").strip();
    UnaryOperator<String> fill =
        text ->
            text.replace("@Name@", type).replace("@name@", lowerCase).replace("@version@", version);
    SortedMap<String, String> files = new TreeMap<>();
    FILES.forEach((path, source) -> files.put(fill.apply(path), fill.apply(resource(source))));
    String description = fill.apply(DESCRIPTION);
    generate(type, lowerCase, requireNonNull(files.get(description)))
        .classes()
        .forEach((each, text) -> files.put("generated/" + lowerCase + "/" + each + ".java", text));
    Path folder = Path.of(words.get(2));
    write(files, folder);
    invocation
        .console()
        .print(
            "Wrote the target "
                + type
                + ". Its description is "
                + folder.resolve(description)
                + "\n");
    return 0;
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(NewAction.class.getResourceAsStream("project/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The template is valid, so generation can fail only if a record already has the new name. */
  private static GeneratedJava generate(String name, String packageName, String description) {
    SourceFile source = SourceFile.of(name + ".td", description);
    LoadResult loaded = TableGen.loader().withoutCurrentFolder().load(source);
    GeneratedJava java =
        loaded.hasErrors() ? null : JavaGenerator.generate(loaded.records(), packageName);
    if (java == null || java.hasErrors()) {
      throw new CommandException(
          "the name '" + name + "' is taken by something in the description; choose another");
    }
    return java;
  }

  private static void write(Map<String, String> files, Path folder) {
    try (Transaction transaction = new Transaction(List.of())) {
      if (Files.exists(folder) && !isEmptyFolder(folder)) {
        throw new CommandException("'" + folder + "' exists, and is not an empty folder");
      }
      for (Map.Entry<String, String> file : files.entrySet()) {
        transaction
            .openWithFolders(folder.resolve(file.getKey()))
            .write(Content.of(file.getValue()));
      }
      transaction.commit();
    } catch (IOException failure) {
      throw CommandException.io("write", folder, failure);
    }
  }

  private static boolean isEmptyFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty();
    }
  }
}
