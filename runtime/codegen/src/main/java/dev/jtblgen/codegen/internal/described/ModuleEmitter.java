package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.assembly.AssemblyStatement;
import dev.jtblgen.codegen.internal.dwarf.DebugEmitter;
import dev.jtblgen.codegen.internal.firmware.Firmware;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.stream.Section;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.stream.SymbolAttribute;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands the functions and the data of a module to a streamer. */
final class ModuleEmitter {
  private static final int LEAST_RUN_OF_ZEROS = 8;

  private final MachineDescription machine;
  private final Symbols symbols;
  private final Map<IrFunction, List<Global>> lostLabels;
  private final ModuleLayout layout;
  private final Sections sections;
  private final MemorySpaces spaces;
  private final Streamer out;

  ModuleEmitter(
      MachineDescription machine,
      Symbols symbols,
      Firmware firmware,
      ModuleContext context,
      UniqueSections ownSections,
      Streamer out) {
    this.machine = machine;
    this.symbols = symbols;
    this.lostLabels = firmware.lostLabels();
    this.layout = context.layout();
    this.sections = new Sections(context.module(), symbols, ownSections);
    this.spaces = new MemorySpaces(machine);
    this.out = out;
  }

  /** Calls {@code debugStart} after the function's label. It gives null if there is no debugger. */
  void emitFunction(
      IrFunction function, List<Line> lines, Supplier<DebugEmitter.@Nullable Function> debugStart) {
    out.section(sections.of(function, Section.Kind.CODE));
    int before = !lines.isEmpty() && lines.get(0) instanceof Line.Pool ? 1 : 0;
    emit(lines.subList(0, before));
    long least = Math.max(machine.functionAlignment(), layout.data().functionAlignment());
    start(function, SymbolAttribute.FUNCTION, Math.max(function.alignment(), least));
    lostLabels.getOrDefault(function, List.of()).forEach(each -> out.label(symbols.of(each)));
    List<Line> body = lines.subList(before, lines.size());
    DebugEmitter.Function debug = debugStart.get();
    if (debug == null) {
      emit(body);
    } else {
      emit(body, debug);
    }
    out.end(symbols.of(function));
  }

  /** Code with no line of its own belongs to the line before it, unless it starts a block. */
  private void emit(List<Line> lines, DebugEmitter.Function debug) {
    boolean startsBlock = false;
    for (int at = 0; at < lines.size(); at++) {
      if (lines.get(at) instanceof Line.Code code) {
        int end = startsBlock ? lines.size() : at + 1;
        debug.before(code.instructions().get(0), firstLocation(lines.subList(at, end)));
      }
      startsBlock = at > 0 && lines.get(at) instanceof Line.Label;
      emit(lines.subList(at, at + 1));
    }
    debug.end();
  }

  private static @Nullable DebugLocation firstLocation(List<Line> lines) {
    return lines.stream()
        .takeWhile(line -> !(line instanceof Line.Label))
        .flatMap(
            line -> line instanceof Line.Code code ? code.instructions().stream() : Stream.of())
        .map(DebugEmitter::locationOf)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private void emit(List<Line> lines) {
    for (Line line : lines) {
      if (line instanceof Line.Code code) {
        for (int at = 0; at < code.instructions().size(); at++) {
          emit(code.instructions().get(at));
        }
      } else if (line instanceof Line.Pool pool) {
        emitPool(pool);
      } else {
        out.label(((Line.Label) line).name());
      }
    }
  }

  private void emit(MachineInstruction instruction) {
    if (instruction.opcode() instanceof AssemblyStatement statement) {
      statement.linesOf(instruction).forEach(out::assembly);
    } else {
      out.instruction(instruction);
    }
  }

  private void emitPool(Line.Pool pool) {
    emit(pool.jump());
    long alignment = 1;
    for (Line.Entry entry : pool.entries()) {
      int bytes = entry.literal().bytes();
      MachineOperand.Symbolic value = entry.literal().value();
      if (bytes > alignment) {
        out.align(bytes);
      }
      out.label(entry.label());
      if (value.symbol().name().isEmpty()) {
        out.integer(Numbers.field(value.symbol().addend(), 0, bytes * Byte.SIZE), bytes);
      } else {
        out.address(value, bytes);
      }
      alignment = bytes;
    }
    if (pool.alignment() > alignment) {
      out.align(pool.alignment());
    }
    if (!pool.end().isEmpty()) {
      out.label(pool.end());
    }
  }

  void emitLabelsOfDeadFunctions() {
    for (Map.Entry<IrFunction, List<Global>> lost : lostLabels.entrySet()) {
      for (Global label : lost.getKey().isDeclaration() ? lost.getValue() : List.<Global>of()) {
        out.section(new Section(Section.Kind.CODE, ""));
        out.label(symbols.of(label));
      }
    }
  }

  private void emitAlias(GlobalAlias alias) {
    if (!machine.directive(Directive.ALIAS).contains("$y")) {
      throw new IrException(alias.position(), "the target's AssemblySyntax has no Alias with $y");
    }
    GlobalVariable holder = new GlobalVariable(alias.name(), alias.type(), 0);
    holder.setInitializer(alias.target());
    holder.setPosition(alias.position());
    InitialData data = InitialData.of(holder, layout);
    InitialData.Address address = data.addresses().get(0);
    emitLinkage(alias);
    boolean isCode = alias.valueType() instanceof Type.Function;
    out.attribute(symbols.of(alias), isCode ? SymbolAttribute.FUNCTION : SymbolAttribute.OBJECT);
    out.alias(
        symbols.of(alias),
        address == null
            ? new MachineOperand.Immediate(data.read(0, data.size()))
            : new MachineOperand.Symbol(symbols.of(address.target()), address.addend()));
  }

  /** Emits a variable, an alias, or what the linker must know of a declaration. */
  void emitOther(Global global) {
    if (global.linkage() == Linkage.EXTERN_WEAK) {
      out.attribute(symbols.of(global), SymbolAttribute.WEAK);
    }
    if (global.isDeclaration() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY) {
      emitVisibility(global);
    } else if (global instanceof GlobalAlias alias) {
      emitAlias(alias);
    } else if (global instanceof GlobalVariable variable) {
      if (isCommon(variable)) {
        emitVisibility(variable);
        long size = Math.max(1, layout.sizeOf(variable));
        out.common(symbols.of(variable), size, layout.alignmentOf(variable));
      } else {
        emitVariable(variable, InitialData.of(variable, layout));
      }
    }
  }

  /** The linker gives a common symbol the greatest of its sizes, and a weak one the first. */
  private boolean isCommon(GlobalVariable variable) {
    return variable.linkage() == Linkage.COMMON
        && variable.property(Global.Property.SECTION) == null
        && out.hasCommonSymbols();
  }

  private void emitVariable(GlobalVariable variable, InitialData data) {
    boolean isZero = data.startOfFinalZeros() == 0;
    Section.Kind writable = isZero ? Section.Kind.ZEROS : Section.Kind.DATA;
    String named = variable.property(Global.Property.SECTION);
    if (named != null && !isZero && Sections.holdsOnlyZeros(named)) {
      throw new IrException(variable.position(), "the section '" + named + "' can hold only zeros");
    }
    out.section(sections.of(variable, variable.isConstant() ? Section.Kind.READ_ONLY : writable));
    start(variable, SymbolAttribute.OBJECT, layout.alignmentOf(variable));
    int offset = 0;
    for (Map.Entry<Integer, InitialData.Address> entry : data.addresses().entrySet()) {
      // A pointer that is wider than the machine's has zeros above it.
      InitialData.Address address = entry.getValue();
      long room = layout.data().storeSize(address.type());
      int bytes = (int) Math.min(room, spaces.addressType(address.target()).bytes());
      int start = entry.getKey() + (int) layout.data().bytesBelow(0, bytes, room);
      emitNumbers(data, offset, start, layout.alignmentOf(variable));
      out.address(
          spaces.pointerTo(
              address.target(),
              new MachineOperand.Symbol(symbols.of(address.target()), address.addend())),
          bytes);
      offset = start + bytes;
    }
    emitNumbers(data, offset, data.size(), layout.alignmentOf(variable));
    out.end(symbols.of(variable));
  }

  private void emitNumbers(InitialData data, int start, int end, long alignment) {
    int offset = start;
    while (offset < end) {
      int size = zerosAt(data, offset, end);
      if (size >= LEAST_RUN_OF_ZEROS || size == data.size()) {
        out.zeros(size);
      } else {
        long widest =
            Math.min(
                Math.min(Integer.BYTES, machine.pointer().bytes()),
                Alignments.atOffset(alignment, offset));
        size = (int) Math.min(widest, Integer.highestOneBit(end - offset));
        out.integer(data.read(offset, size), size);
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

  private void emitVisibility(Global global) {
    String visibility = global.property(Global.Property.VISIBILITY);
    if (visibility != null && !visibility.equals("default") && !global.linkage().isLocal()) {
      out.attribute(
          symbols.of(global),
          visibility.equals("hidden") ? SymbolAttribute.HIDDEN : SymbolAttribute.PROTECTED);
    }
  }

  private void emitLinkage(Global global) {
    if (!global.linkage().isLocal()) {
      boolean isStrong = global.linkage() == Linkage.EXTERNAL;
      out.attribute(symbols.of(global), isStrong ? SymbolAttribute.GLOBAL : SymbolAttribute.WEAK);
    }
    emitVisibility(global);
  }

  private void start(Global global, SymbolAttribute type, long alignment) {
    String name = symbols.of(global);
    emitLinkage(global);
    if (alignment > 1) {
      out.align(alignment);
    }
    out.attribute(name, type);
    out.label(name);
  }
}
