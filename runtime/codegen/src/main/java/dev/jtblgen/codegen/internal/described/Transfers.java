package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * Moves values to and from the places of a call. Registers are written last and read first, so that
 * nothing comes between them and the call, not even the call of a library routine.
 */
final class Transfers {
  /** Copies the bytes of a structure. */
  interface Copier {
    void copy(long bytes, Place from, Place to);
  }

  private final FunctionContext context;
  private final Copier copier;
  private final Legalizer graph;
  private final MachineDescription machine;
  private final Frame frame;

  Transfers(FunctionContext context, MachineDescription machine, Frame frame, Copier copier) {
    this.copier = copier;
    this.context = context;
    this.graph = context.graph();
    this.machine = machine;
    this.frame = frame;
  }

  /** An address in the area where the caller put this function's arguments. */
  GraphNode incoming(long offset) {
    return graph.apply(
        Operation.ADD,
        graph.register(machine.pointer(), frame.base()),
        frame.incomingOffset() + offset);
  }

  GraphNode outgoing(long offset) {
    return frame.outgoing(graph, offset);
  }

  /** One node for each location: its value, or for the bytes of a structure their address. */
  List<GraphNode> read(List<Location> locations) {
    Deque<GraphNode> inRegisters = new ArrayDeque<>();
    for (Location each : locations) {
      if (each instanceof Location.InRegister in) {
        inRegisters.add(graph.read(Variable.in(in.type(), in.register())));
      }
    }
    List<GraphNode> words = new ArrayList<>();
    for (Location each : locations) {
      if (each instanceof Location.OnStack slot) {
        GraphNode address = incoming(slot.offset());
        words.add(
            isBytes(slot)
                ? address
                : context.load(
                    new ModuleLayout.Part(slot.type(), paddingOf(slot)),
                    at(address, alignmentOf(slot))));
      } else {
        words.add(inRegisters.remove());
      }
    }
    return words;
  }

  /** Puts each word in its place, and returns the registers. {@code stack} gives the addresses. */
  Set<Register> write(
      List<Location> locations, List<GraphNode> words, LongFunction<GraphNode> stack) {
    for (int index = 0; index < locations.size(); index++) {
      if (locations.get(index) instanceof Location.OnStack slot && !isBytes(slot)) {
        context.store(
            words.get(index), paddingOf(slot), at(stack.apply(slot.offset()), alignmentOf(slot)));
      }
    }
    Set<Register> written = new LinkedHashSet<>();
    for (int index = 0; index < locations.size(); index++) {
      if (locations.get(index) instanceof Location.InRegister in) {
        graph.write(Variable.in(in.type(), in.register()), words.get(index));
        written.add(in.register());
      }
    }
    return written;
  }

  /** The words of a parameter that travels directly. */
  List<GraphNode> split(Placed placed, List<GraphNode> scalars) {
    List<GraphNode> words = new ArrayList<>();
    Operation extension = placed.parameter().extension();
    for (int index = 0; index < scalars.size(); index++) {
      words.addAll(placed.words().get(index).split(graph, scalars.get(index), extension));
    }
    return words;
  }

  /** The scalars of such a parameter. */
  List<GraphNode> join(Placed placed, Iterator<GraphNode> words) {
    List<GraphNode> scalars = new ArrayList<>();
    for (ValueType type : placed.parameter().scalars()) {
      Words own = placed.words().get(scalars.size());
      scalars.add(own.join(graph, type, words, placed.parameter().extension()));
    }
    return scalars;
  }

  /**
   * The words of a structure that is copied. If the last register is not filled, the structure is
   * read from a longer copy, since the bytes after it may not be there.
   */
  List<GraphNode> loadPieces(Placed placed, Place source) {
    Place from = source;
    if (registerBytes(placed) > placed.parameter().whole().bytes()) {
      from = roomFor(placed);
      copier.copy(placed.parameter().whole().bytes(), source, from);
    }
    List<GraphNode> words = new ArrayList<>();
    long offset = 0;
    for (Location each : placed.locations()) {
      words.add(
          isBytes(each)
              ? (GraphNode) from.address()
              : context.load(new ModuleLayout.Part(each.type(), offset), from));
      offset += each.type().bytes();
    }
    return words;
  }

  /** Copies what the registers of such a structure do not hold to the stack. */
  void copyRest(Placed placed, Place source, LongFunction<GraphNode> stack) {
    long done = registerBytes(placed);
    for (Location each : placed.locations()) {
      if (each instanceof Location.OnStack slot) {
        copier.copy(
            placed.parameter().whole().bytes() - done,
            after(source, done),
            at(stack.apply(slot.offset()), alignmentOf(slot)));
      }
    }
  }

  /** The address of such a structure in the callee: where it was put, or where it is joined. */
  GraphNode gather(Placed placed, Iterator<GraphNode> words) {
    if (registerBytes(placed) == 0) {
      return words.next();
    }
    Place whole = roomFor(placed);
    long offset = 0;
    for (Location each : placed.locations()) {
      if (each instanceof Location.OnStack slot) {
        copier.copy(
            placed.parameter().whole().bytes() - offset,
            at(words.next(), alignmentOf(slot)),
            after(whole, offset));
      } else {
        context.store(words.next(), offset, whole);
        offset += each.type().bytes();
      }
    }
    return (GraphNode) whole.address();
  }

  private static long registerBytes(Placed placed) {
    return placed.locations().stream().mapToLong(each -> each.type().bytes()).sum();
  }

  private Place roomFor(Placed placed) {
    long piece = Math.min(placed.locations().get(0).type().bytes(), machine.stackAlignment());
    return temporary(
        Math.max(placed.parameter().whole().bytes(), registerBytes(placed)),
        Math.max(placed.parameter().whole().alignment(), piece));
  }

  /** Room in the frame for a parameter. */
  Place temporary(PassedValue parameter) {
    return temporary(parameter.whole().bytes(), parameter.whole().alignment());
  }

  private Place temporary(long bytes, long alignment) {
    long offset = context.frame().allocate(bytes, alignment, context.position());
    return at(word(context.frameAddress(offset, AddressSpace.PRIVATE)), alignment);
  }

  void storeTo(PassedValue parameter, List<GraphNode> scalars, GraphNode address) {
    Place to = at(address, parameter.whole().alignment());
    if (FunctionContext.hasBitVector(parameter.type())) {
      context.store(parameter.type(), scalars, to);
      return;
    }
    List<ModuleLayout.Part> parts = parameter.parts(context);
    for (int index = 0; index < parts.size(); index++) {
      context.store(scalars.get(index), parts.get(index).offset(), to);
    }
  }

  List<GraphNode> loadFrom(PassedValue parameter, GraphNode address) {
    Place from = at(address, parameter.whole().alignment());
    if (FunctionContext.hasBitVector(parameter.type())) {
      return context.load(parameter.type(), from);
    }
    return parameter.parts(context).stream().map(part -> context.load(part, from)).toList();
  }

  private static boolean isBytes(Location location) {
    return location.type().equals(ValueType.OTHER);
  }

  /** A narrow number is where the low bytes of a number that fills the slot would be. */
  private long paddingOf(Location.OnStack slot) {
    return graph.isBigEndian() ? slot.bytes() - slot.type().bytes() : 0;
  }

  private long alignmentOf(Location.OnStack slot) {
    return Alignments.atOffset(machine.stackAlignment(), slot.offset());
  }

  private Place after(Place start, long offset) {
    return at(
        graph.apply(Operation.ADD, (GraphNode) start.address(), offset),
        Alignments.atOffset(start.alignment(), offset));
  }

  static Place at(GraphNode address, long alignment) {
    return new Place(address, AddressSpace.GENERIC, alignment, false);
  }

  /** A pointer of the module as an address of the machine. */
  GraphNode word(GraphNode pointer) {
    return graph.resize(pointer, machine.pointer(), Operation.ZERO_EXTEND);
  }

  /** An address of the machine as a pointer of the module. */
  GraphNode pointer(GraphNode word) {
    return graph.resize(word, context.layout().pointer(), Operation.ZERO_EXTEND);
  }
}
