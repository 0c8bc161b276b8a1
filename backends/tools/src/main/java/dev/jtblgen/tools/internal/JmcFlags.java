package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A checked command line of jmc. */
final class JmcFlags {
  /** What {@code -filetype} may ask for. */
  enum FileType {
    ASM,
    OBJ,
    BIN,
    NULL
  }

  private static final Option ARCHITECTURE =
      Option.valued("march", "TARGET", "The target, or help");
  private static final Option LLVM_ARCHITECTURE =
      Option.valued("arch", "TARGET", "The same as -march");
  private static final Option TRIPLE =
      Option.valued("triple", "TRIPLE", "The target, as the first part of a triple");

  private static final Option ASSEMBLE = Option.flag("assemble", "Read assembly; the default");
  private static final Option DISASSEMBLE =
      Option.flag(
          "disassemble",
          "Print the instructions of an ELF file, a raw binary, or text such as 0x13 0x05");
  private static final Option RAW =
      Option.flag("raw", "Disassemble the bytes of the file, even if they look like text or ELF");
  private static final Option ENCODING =
      Option.flag("show-encoding", "Print each instruction's bytes");
  private static final Option NO_ALIASES =
      Option.flag("no-aliases", "Print no instruction by an alias");
  private static final Option PRINTER =
      Option.joinable("M", "no-aliases", "The same as --no-aliases");
  private static final Option TYPE =
      Option.valued(
          "filetype", "TYPE", "asm, the default; obj, an ELF object; bin, a flat image; or null");
  private static final Option BASE =
      Option.valued("base", "ADDRESS", "Where the program is loaded; the default is 0");
  private static final Option SYMBOLS =
      Option.valued("symbols", "FILE", "Write each symbol's address and name to FILE, or to -");
  private static final Option DEFINED_SYMBOL =
      Option.valued("defsym", "NAME=VALUE", "Set a symbol to a number before the source");
  private static final Option OUTPUT =
      Option.valued("o", "FILE", "Write to FILE, not to standard output");

  static final List<Option> OPTIONS =
      TargetOptions.after(
          ARCHITECTURE,
          LLVM_ARCHITECTURE,
          TRIPLE,
          ASSEMBLE,
          DISASSEMBLE,
          RAW,
          ENCODING,
          NO_ALIASES,
          PRINTER,
          TYPE,
          BASE,
          SYMBOLS,
          DEFINED_SYMBOL,
          OUTPUT);

  final Optional<String> target;
  final boolean disassembles;
  final boolean showsEncoding;
  final boolean usesAliases;
  final FileType type;
  final long base;
  final boolean hasBase;
  final boolean isRaw;
  final Optional<String> symbolFile;
  final String output;
  final List<String> includeFolders;
  final Map<String, Long> definedSymbols = new LinkedHashMap<>();

  JmcFlags(Arguments arguments) {
    target =
        arguments
            .value(ARCHITECTURE)
            .or(() -> arguments.value(LLVM_ARCHITECTURE))
            .or(() -> arguments.value(TRIPLE));
    disassembles = arguments.has(DISASSEMBLE);
    showsEncoding = arguments.has(ENCODING);
    usesAliases = !arguments.has(NO_ALIASES) && !arguments.has(PRINTER);
    type = type(arguments.value(TYPE).orElse("asm"));
    base = base(arguments);
    hasBase = arguments.has(BASE);
    isRaw = arguments.has(RAW);
    symbolFile = arguments.value(SYMBOLS);
    output = arguments.value(OUTPUT).orElse("-");
    includeFolders = arguments.values(TargetOptions.INCLUDE);
    arguments.values(DEFINED_SYMBOL).forEach(this::define);
    if (!arguments.values(PRINTER).stream().allMatch("no-aliases"::equals)) {
      throw new CommandException(PRINTER + " takes only no-aliases");
    }
    if (disassembles
        && (type == FileType.BIN || symbolFile.isPresent() || arguments.has(ASSEMBLE))) {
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
    if (type == FileType.OBJ && (disassembles || hasBase || symbolFile.isPresent())) {
      throw new CommandException(
          "%s=obj cannot be used with %s, %s or %s".formatted(TYPE, DISASSEMBLE, BASE, SYMBOLS));
    }
    if (isRaw && !disassembles) {
      throw new CommandException(RAW + " needs " + DISASSEMBLE);
    }
  }

  private void define(String setting) {
    Matcher parts =
        Pattern.compile("([\\p{L}_.$][\\p{L}\\w.$]*)=(-?)(0[xXbB]|0(?=\\d)|)(\\p{XDigit}+)")
            .matcher(setting);
    try {
      if (parts.matches()) {
        int radix =
            Map.of("0x", 16, "0b", 2, "0", 8)
                .getOrDefault(parts.group(3).toLowerCase(Locale.ROOT), 10);
        long number = Long.parseUnsignedLong(parts.group(4), radix);
        definedSymbols.put(parts.group(1), parts.group(2).isEmpty() ? number : -number);
        return;
      }
    } catch (NumberFormatException malformed) {
      // Refused below, like any other malformed setting.
    }
    throw new CommandException(
        DEFINED_SYMBOL + " takes a name and a number, such as SIZE=0x100, not '" + setting + "'");
  }

  private static FileType type(String name) {
    return switch (name) {
      case "asm" -> FileType.ASM;
      case "obj" -> FileType.OBJ;
      case "bin" -> FileType.BIN;
      case "null" -> FileType.NULL;
      default ->
          throw new CommandException(TYPE + " takes asm, obj, bin or null, not '" + name + "'");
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
}
