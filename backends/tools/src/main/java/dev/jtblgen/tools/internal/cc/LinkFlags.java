package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.link.LinkOptions;
import dev.jtblgen.tools.internal.common.RegionOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The options for the linker, in ld's spelling. */
final class LinkFlags {
  enum Format {
    ELF,
    BINARY,
    IHEX
  }

  /**
   * Options that are ignored. They ask for what the linker does anyway, or concern only shared
   * libraries.
   */
  private static final String IGNORED =
      "start-group end-group ( ) static Bstatic no-undefined as-needed no-as-needed no-relax relax"
          + " build-id=none no-pie";

  final String output;
  Format format;
  Optional<String> map = Optional.empty();
  boolean stripsSymbols;
  boolean warningsAreErrors;

  private final List<String> all;
  private final LinkOptions.Builder options;

  /** Reads the options, and sets in {@code options} those that concern the linker itself. */
  LinkFlags(CcFlags flags, LinkOptions.Builder options) {
    this.all = flags.forLinker;
    this.options = options;
    this.output = flags.output.orElse("a.out");
    this.format =
        output.endsWith(".bin")
            ? Format.BINARY
            : output.endsWith(".hex") ? Format.IHEX : Format.ELF;
    Words words = new Words(all);
    while (words.advance()) {
      if (!readSwitch(words) && !readValued(words, flags)) {
        throw new CommandException(
            words.word().matches("-T.*|--script.*")
                ? "the linker reads no scripts; give the memories with --rom and --ram, or in the description"
                : "unknown option for the linker: '" + words.word() + "'");
      }
    }
  }

  /** Whether {@code --whole-archive} holds where an input stands. */
  boolean takesWhole(Input input) {
    return all.subList(0, input.linkerWords()).stream()
        .filter(word -> word.matches("--?(no-)?whole-archive"))
        .reduce((earlier, later) -> later)
        .filter(word -> !word.contains("no-"))
        .isPresent();
  }

  private boolean readSwitch(Words words) {
    if (words.is("gc-sections", "no-gc-sections")) {
      options.dropsUnused(words.is("gc-sections"));
    } else if (words.is("allow-multiple-definition")) {
      options.allowsDuplicates(true);
    } else if (words.is("s", "strip-all", "S", "strip-debug")) {
      options.stripsDebug(true);
      stripsSymbols |= words.is("s", "strip-all");
    } else if (words.is("fatal-warnings")) {
      warningsAreErrors = true;
    } else {
      return words.is("whole-archive", "no-whole-archive") || words.is(IGNORED.split(" ", -1));
    }
    return true;
  }

  private boolean readValued(Words words, CcFlags flags) {
    for (String section : List.of("text", "data", "bss")) {
      if (words.valued("T" + section, address -> place("." + section, address))) {
        return true;
      }
    }
    return words.valued("Map", file -> map = Optional.of(file))
        || words.valued("map", file -> map = Optional.of(file))
        || words.valued("oformat", name -> format = formatOf(name))
        || words.valued("defsym", pair -> split("--defsym", pair, options::define))
        || words.valued("section-start", pair -> split("--section-start", pair, this::place))
        || words.valued("entry", options::entry)
        || words.valued("e", options::entry)
        || words.valued("undefined", options::require)
        || words.valued("u", options::require)
        || words.joined("-L", flags.libraryFolders::add)
        || words.joined("-z", this::keyword);
  }

  private void keyword(String word) {
    if (word.equals("muldefs")) {
      options.allowsDuplicates(true);
    } else if (!List.of("noexecstack", "defs").contains(word)) {
      throw new CommandException("unknown option for the linker: '-z " + word + "'");
    }
  }

  private static Format formatOf(String name) {
    return switch (name) {
      case "elf" -> Format.ELF;
      case "binary" -> Format.BINARY;
      case "ihex" -> Format.IHEX;
      default ->
          throw new CommandException("--oformat takes elf, binary or ihex, not '" + name + "'");
    };
  }

  private static void split(String option, String pair, BiConsumer<String, String> taker) {
    String[] parts = pair.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new CommandException(option + " takes NAME=VALUE, not '" + pair + "'");
    }
    taker.accept(parts[0], parts[1]);
  }

  /** As in ld, the address is hexadecimal even with no prefix. */
  private void place(String section, String address) {
    options.place(
        section,
        RegionOptions.number("0x" + address.replaceFirst("^0[xX]", ""))
            .orElseThrow(
                () -> new CommandException("'" + address + "' is no hexadecimal address")));
  }
}
