package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Prints the directives and data of a module, in the syntax that its target declares. */
final class AssemblyPrinter {
  private static final int LEAST_RUN_OF_ZEROS = 8;

  private final MachineDescription machine;
  private final Symbols symbols;
  private final ModuleLayout layout;
  private final Sections sections;
  private final Function<MachineInstruction, String> printer;
  private final StringBuilder out = new StringBuilder();
  private String section = "";

  AssemblyPrinter(
      MachineDescription machine, Symbols symbols, ModuleContext context, TargetTables tables) {
    this.machine = machine;
    this.symbols = symbols;
    this.layout = context.layout();
    this.sections = new Sections(context.module());
    // Only a description with encodings has its aliases.
    this.printer =
        tables
            .assembly()
            .<Function<MachineInstruction, String>>map(
                table -> new InstructionPrinter(table)::print)
            .orElse(tables.asmWriter()::print);
    machine.directive(Directive.PREAMBLE).lines().forEach(this::indented);
  }

  String text() {
    return out.toString();
  }

  void printFunction(IrFunction function, List<Line> lines) {
    enterSection(function, Directive.TEXT_SECTION);
    long least = Math.max(machine.functionAlignment(), layout.data().functionAlignment());
    start(function, Directive.FUNCTION_TYPE, Math.max(function.alignment(), least));
    for (Line line : lines) {
      if (line instanceof Line.Code code) {
        for (MachineInstruction each : code.instructions()) {
          printLines(printer.apply(each));
        }
      } else {
        line(((Line.Label) line).name() + ":");
      }
    }
    directive(Directive.SIZE, symbols.of(function));
  }

  private void printLines(String text) {
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      indented(text.substring(start, end).strip());
      start = end + 1;
    }
    indented(text.substring(start).strip());
  }

  /** Prints a variable, or what the assembler must know of a declaration. */
  void printOther(Global global) {
    if (global.linkage() == Linkage.EXTERN_WEAK) {
      directive(Directive.WEAK, symbols.of(global));
    }
    if (global.isDeclaration() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY) {
      printVisibility(global);
    } else if (global instanceof GlobalVariable variable) {
      if (isCommon(variable)) {
        printVisibility(variable);
        long size = Math.max(1, layout.sizeOf(variable));
        directive(
            Directive.COMMON,
            symbols.of(variable) + "," + size + "," + layout.alignmentOf(variable));
      } else {
        printVariable(variable, InitialData.of(variable, layout));
      }
    }
  }

  /** The linker gives a common symbol the greatest of its sizes, and a weak one the first. */
  private boolean isCommon(GlobalVariable variable) {
    return variable.linkage() == Linkage.COMMON
        && variable.property(Global.Property.SECTION) == null
        && !machine.directive(Directive.COMMON).isEmpty();
  }

  private void printVariable(GlobalVariable variable, InitialData data) {
    boolean isZero = data.startOfFinalZeros() == 0;
    Directive writable = isZero ? Directive.ZERO_SECTION : Directive.DATA_SECTION;
    String named = variable.property(Global.Property.SECTION);
    if (named != null && !isZero && Sections.holdsOnlyZeros(named)) {
      throw new IrException(variable.position(), "the section '" + named + "' can hold only zeros");
    }
    enterSection(variable, variable.isConstant() ? Directive.READ_ONLY_SECTION : writable);
    start(variable, Directive.OBJECT_TYPE, layout.alignmentOf(variable));
    int offset = 0;
    for (Map.Entry<Integer, InitialData.Address> entry : data.addresses().entrySet()) {
      printNumbers(data, offset, entry.getKey(), layout.alignmentOf(variable));
      long addend = entry.getValue().addend();
      String sum = addend == 0 ? "" : addend > 0 ? "+" + addend : Long.toString(addend);
      // A pointer that is wider than the machine's has zeros above it.
      directive(dataOf(machine.pointer().bytes()), symbols.of(entry.getValue().target()) + sum);
      offset = entry.getKey() + machine.pointer().bytes();
    }
    printNumbers(data, offset, data.size(), layout.alignmentOf(variable));
    directive(Directive.SIZE, symbols.of(variable));
  }

  private void printNumbers(InitialData data, int start, int end, long alignment) {
    int offset = start;
    while (offset < end) {
      int size = zerosAt(data, offset, end);
      if (size >= LEAST_RUN_OF_ZEROS || size == data.size()) {
        directive(Directive.ZEROS, size);
      } else {
        long widest =
            Math.min(
                Math.min(Integer.BYTES, machine.pointer().bytes()),
                Alignments.atOffset(alignment, offset));
        size = (int) Math.min(widest, Integer.highestOneBit(end - offset));
        directive(dataOf(size), data.read(offset, size));
      }
      offset += size;
    }
  }

  private static int zerosAt(InitialData data, int start, int end) {
    if (start >= data.startOfFinalZeros()) {
      return end - start;
    }
    int offset = start;
    while (offset < end && data.read(offset, 1) == 0) {
      offset++;
    }
    return offset - start;
  }

  private static Directive dataOf(int bytes) {
    return Directive.valueOf("DATA" + bytes * Byte.SIZE);
  }

  private void enterSection(Global global, Directive usual) {
    String name = global.property(Global.Property.SECTION);
    String wanted =
        name == null
            ? machine.directive(usual)
            : spell(named(name), Symbols.quoted(name, global.position()));
    if (!out.isEmpty()) {
      line("");
    }
    if (!wanted.equals(section)) {
      indented(wanted);
      section = wanted;
    }
  }

  /** A syntax may have no way to say that a section is read-only. */
  private Directive named(String name) {
    Directive kind = sections.kindOf(name);
    return kind == Directive.NAMED_READ_ONLY_SECTION && machine.directive(kind).isEmpty()
        ? Directive.NAMED_DATA_SECTION
        : kind;
  }

  private void printVisibility(Global global) {
    String visibility = global.property(Global.Property.VISIBILITY);
    if (visibility != null && !visibility.equals("default") && !global.linkage().isLocal()) {
      directive(
          visibility.equals("hidden") ? Directive.HIDDEN : Directive.PROTECTED, symbols.of(global));
    }
  }

  private void start(Global global, Directive type, long alignment) {
    String name = symbols.of(global);
    if (!global.linkage().isLocal()) {
      directive(global.linkage() == Linkage.EXTERNAL ? Directive.GLOBAL : Directive.WEAK, name);
    }
    printVisibility(global);
    if (alignment > 1) {
      directive(Directive.ALIGN, alignment);
    }
    directive(type, name);
    line(name + ":");
  }

  private void directive(Directive directive, Object operand) {
    indented(spell(directive, operand));
  }

  private String spell(Directive directive, Object operand) {
    return machine.directive(directive).replace("$x", operand.toString());
  }

  private void indented(String text) {
    if (!text.isEmpty()) {
      out.append('\t');
      line(text);
    }
  }

  void line(String text) {
    out.append(text).append('\n');
  }
}
