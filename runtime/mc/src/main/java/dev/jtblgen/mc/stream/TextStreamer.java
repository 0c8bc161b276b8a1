package dev.jtblgen.mc.stream;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes assembly, in the syntax that a {@code Machine} declares. */
public final class TextStreamer implements Streamer {
  private final MachineDescription machine;
  private final AsmWriter writer;
  private final String labelPrefix;

  /** Only a description with encodings has its aliases. */
  private final @Nullable InstructionPrinter printer;

  private final StringBuilder out = new StringBuilder();
  private String section = "";

  /** Starts with the machine's preamble. */
  public TextStreamer(MachineDescription machine, TargetTables tables) {
    Optional<AssemblyTable> assembly = tables.assembly();
    this.machine = machine;
    this.writer = tables.asmWriter();
    this.labelPrefix = machine.labelPrefix();
    this.printer = assembly.isPresent() ? new InstructionPrinter(assembly.get()) : null;
    machine.directive(Directive.PREAMBLE).lines().forEach(this::indented);
  }

  /** Whether assembly can have this name for a symbol or a section, if need be in quotes. */
  public static boolean canSpell(String name) {
    for (int at = 0; at < name.length(); at++) {
      char each = name.charAt(at);
      if (each == '"' || each == '\\' || Character.isISOControl(each)) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  /** All that was written so far. */
  public String text() {
    return out.toString();
  }

  @Override
  public void section(Section next) {
    String wanted =
        next.name().isEmpty()
            ? machine.directive(usual(next.kind()))
            : spell(named(next.kind()), quoted(next.name()));
    if (!out.isEmpty()) {
      out.append('\n');
    }
    if (!wanted.equals(section)) {
      indented(wanted);
      section = wanted;
    }
  }

  private static Directive usual(Section.Kind kind) {
    return switch (kind) {
      case CODE -> Directive.TEXT_SECTION;
      case DATA -> Directive.DATA_SECTION;
      case READ_ONLY -> Directive.READ_ONLY_SECTION;
      case ZEROS -> Directive.ZERO_SECTION;
    };
  }

  /** A syntax may have no way to say that a section is read-only. */
  private Directive named(Section.Kind kind) {
    if (kind == Section.Kind.CODE) {
      return Directive.NAMED_CODE_SECTION;
    }
    return kind == Section.Kind.READ_ONLY
            && !machine.directive(Directive.NAMED_READ_ONLY_SECTION).isEmpty()
        ? Directive.NAMED_READ_ONLY_SECTION
        : Directive.NAMED_DATA_SECTION;
  }

  @Override
  public void align(long bytes) {
    directive(Directive.ALIGN, Long.toString(bytes));
  }

  @Override
  public void label(String symbol) {
    out.append(symbolName(symbol)).append(":\n");
  }

  @Override
  public void attribute(String symbol, SymbolAttribute attribute) {
    directive(
        switch (attribute) {
          case GLOBAL -> Directive.GLOBAL;
          case WEAK -> Directive.WEAK;
          case HIDDEN -> Directive.HIDDEN;
          case PROTECTED -> Directive.PROTECTED;
          case FUNCTION -> Directive.FUNCTION_TYPE;
          case OBJECT -> Directive.OBJECT_TYPE;
        },
        symbolName(symbol));
  }

  @Override
  public void end(String symbol) {
    directive(Directive.SIZE, symbolName(symbol));
  }

  @Override
  public boolean hasCommonSymbols() {
    return !machine.directive(Directive.COMMON).isEmpty();
  }

  @Override
  public void common(String symbol, long size, long alignment) {
    directive(Directive.COMMON, symbolName(symbol) + "," + size + "," + alignment);
  }

  @Override
  public void integer(long value, int bytes) {
    directive(dataOf(bytes), Long.toString(value));
  }

  @Override
  public void address(MachineOperand.Symbolic value, int bytes) {
    directive(dataOf(bytes), AsmStream.spell(withQuotes(value)));
  }

  private static Directive dataOf(int bytes) {
    return switch (bytes) {
      case Byte.BYTES -> Directive.DATA8;
      case Short.BYTES -> Directive.DATA16;
      case Integer.BYTES -> Directive.DATA32;
      case Long.BYTES -> Directive.DATA64;
      default -> throw new IllegalArgumentException("no number has " + bytes + " bytes");
    };
  }

  @Override
  public void zeros(long count) {
    directive(Directive.ZEROS, Long.toString(count));
  }

  @Override
  public void instruction(MachineInstruction instruction) {
    MachineInstruction shown = instruction;
    for (int at = 0; at < instruction.operands().size(); at++) {
      if (instruction.operand(at) instanceof MachineOperand.Symbolic address
          && needsQuotes(address.symbol().name())) {
        shown = shown.withOperand(at, withQuotes(address));
      }
    }
    String text = printer == null ? writer.print(shown) : printer.print(shown);
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      indented(text.substring(start, end).strip());
      start = end + 1;
    }
    indented(text.substring(start).strip());
  }

  @Override
  public void alias(String symbol, MachineOperand address) {
    String value =
        address instanceof MachineOperand.Symbolic other
            ? AsmStream.spell(withQuotes(other))
            : Long.toString(((MachineOperand.Immediate) address).value());
    String[] around = machine.directive(Directive.ALIAS).split("\\$y", -1);
    Arrays.setAll(around, at -> around[at].replace("$x", symbolName(symbol)));
    indented(String.join(value, around));
  }

  @Override
  public void assembly(String line) {
    out.append(line).append('\n');
  }

  private MachineOperand.Symbolic withQuotes(MachineOperand.Symbolic address) {
    MachineOperand.Symbol symbol = address.symbol();
    return address.withSymbol(
        new MachineOperand.Symbol(symbolName(symbol.name()), symbol.addend()));
  }

  private String symbolName(String name) {
    return needsQuotes(name) ? quoted(name) : name;
  }

  /** The description chose the prefix of its labels, so its assembler reads that without quotes. */
  private boolean needsQuotes(String symbol) {
    return symbol.startsWith(labelPrefix)
        ? !hasOnlyNameParts(symbol, labelPrefix.length())
        : !isPlain(symbol);
  }

  private static String quoted(String name) {
    if (!canSpell(name)) {
      throw new IllegalArgumentException("assembly cannot spell the name '" + name + "'");
    }
    return isPlain(name) ? name : '"' + name + '"';
  }

  private static boolean isPlain(String name) {
    return !name.isEmpty()
        && !name.equals(".")
        && name.charAt(0) != '$'
        && !Character.isDigit(name.charAt(0))
        && hasOnlyNameParts(name, 0);
  }

  private static boolean hasOnlyNameParts(String name, int start) {
    for (int at = start; at < name.length(); at++) {
      char each = name.charAt(at);
      if (!(each <= 'z' && Character.isLetterOrDigit(each)) && "_.$".indexOf(each) < 0) {
        return false;
      }
    }
    return true;
  }

  private void directive(Directive directive, String operand) {
    indented(spell(directive, operand));
  }

  private String spell(Directive directive, String operand) {
    return machine.directive(directive).replace("$x", operand);
  }

  private void indented(String text) {
    if (!text.isEmpty()) {
      out.append('\t').append(text).append('\n');
    }
  }
}
