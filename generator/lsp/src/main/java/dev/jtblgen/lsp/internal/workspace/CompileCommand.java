package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A root and its include folders, from the file that LLVM's build writes. */
record CompileCommand(Path root, List<Path> folders) {
  static final String FILE_NAME = "tablegen_compile_commands.yml";

  private static final Pattern NEW_DOCUMENT = Pattern.compile("(?m)^---");

  /** The file is YAML, of which LLVM uses only documents with two keys and one-line values. */
  static List<CompileCommand> read(SourceFile database) {
    Path place = database.path().orElseThrow();
    List<CompileCommand> commands = new ArrayList<>();
    for (String document : NEW_DOCUMENT.split(database.text(0, database.length()), -1)) {
      List<Path> folders =
          Arrays.stream(value("includes", document).split(";", -1))
              .flatMap(folder -> resolve(place, folder).stream())
              .distinct()
              .toList();
      resolve(place, value("filepath", document))
          .ifPresent(root -> commands.add(new CompileCommand(root, folders)));
    }
    return List.copyOf(commands);
  }

  private static String value(String key, String document) {
    Matcher line = Pattern.compile("(?m)^[ \\t]*+" + key + ":(.*)").matcher(document);
    String value = line.find() ? line.group(1).strip() : "";
    if (value.startsWith("\"") && value.lastIndexOf('"') > 0) {
      return value.substring(1, value.lastIndexOf('"')).replaceAll("\\\\([\\\\\"])", "$1");
    } else if (value.startsWith("'") && value.lastIndexOf('\'') > 0) {
      return value.substring(1, value.lastIndexOf('\'')).replace("''", "'");
    }
    return value.replaceFirst(" #.*", "").strip();
  }

  private static Optional<Path> resolve(Path database, String name) {
    return FileNames.parse(name)
        .filter(unused -> !name.isEmpty())
        .map(path -> database.resolveSibling(path).normalize());
  }
}
