package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file of the command line, or the name that follows {@code -l}.
 *
 * @param linkerWords how many words for the linker came before it
 */
record Input(String name, Kind kind, int linkerWords) {
  enum Kind {
    C("c"),
    PREPROCESSED_C("cpp-output"),
    IR("ir"),
    ASSEMBLY("assembler"),
    ASSEMBLY_WITH_MACROS("assembler-with-cpp"),
    /** An object or an archive. */
    BINARY(""),
    LIBRARY("");

    /** As {@code -x} names it. */
    final String language;

    Kind(String language) {
      this.language = language;
    }

    /** Empty for {@code none}, after which a file's name decides again. */
    static Optional<Kind> ofLanguage(String language) {
      for (Kind each : values()) {
        if (each.isSource() && each.language.equals(language)) {
          return Optional.of(each);
        }
      }
      if (language.equals("none")) {
        return Optional.empty();
      }
      throw new CommandException(
          "-x takes c, cpp-output, ir, assembler, assembler-with-cpp or none, not '"
              + language
              + "'");
    }

    boolean isSource() {
      return !language.isEmpty();
    }

    boolean isC() {
      return this == C || this == PREPROCESSED_C;
    }
  }

  static Kind kindOf(String name) {
    if (name.equals("-")) {
      throw new CommandException("standard input needs a language, as in -x c");
    }
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "c" -> Kind.C;
      case "i" -> Kind.PREPROCESSED_C;
      case "ll", "bc" -> Kind.IR;
      case "s" -> Kind.ASSEMBLY;
      case "S", "sx" -> Kind.ASSEMBLY_WITH_MACROS;
      case "cc", "cpp", "cxx", "C" ->
          throw new CommandException("'" + name + "' is C++, and jcc compiles only C");
      case "td" -> throw new CommandException("write --td before the description '" + name + "'");
      default -> Kind.BINARY;
    };
  }

  /** The file of this name and another suffix, in the working directory. */
  String renamed(String suffix) {
    return withSuffix(String.valueOf(Path.of(name).getFileName()), suffix);
  }

  static String withSuffix(String file, String suffix) {
    return file.replaceFirst("\\.[^./\\\\]*$", "") + suffix;
  }
}
