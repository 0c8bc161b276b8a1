package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.described.Placement.Mode;
import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves arguments and results to and from their places. Registers are written last and read first,
 * so that nothing comes between them and the call, not even the call of a library routine.
 */
final class CallLowering {
  private final FunctionContext context;
  private final Legalizer graph;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Frame frame;
  private @Nullable Placed ownResult;
  private @Nullable GraphNode resultAddress;

  CallLowering(
      FunctionContext context, MachineDescription machine, RegisterRoles roles, Frame frame) {
    this.context = context;
    this.graph = context.graph();
    this.machine = machine;
    this.roles = roles;
    this.frame = frame;
  }

  /** The scalars of each argument, and for a variadic function the address of the further ones. */
  List<List<GraphNode>> receive() {
    IrFunction function = context.function();
    Placement placement =
        new Placement(
            context,
            machine,
            roles,
            Parameter.of(context, function.signature().result(), function.attributes().result()),
            function.arguments().stream()
                .map(each -> Parameter.of(context, each.type(), each.attributes()))
                .toList(),
            function.signature().variadic());
    Placed result = placement.result();
    ownResult = result;
    List<Location> locations =
        new ArrayList<>(result.mode() == Mode.DIRECT ? List.of() : result.locations());
    placement.arguments().forEach(each -> locations.addAll(each.locations()));
    long stackBytes = placement.stackBytes();
    List<Register> further =
        function.signature().variadic() ? placement.variadicRegisters() : List.of();
    further.forEach(each -> locations.add(new Location.InRegister(machine.pointer(), each)));
    Stream.concat(locations.stream(), result.locations().stream())
        .forEach(
            each -> {
              if (each instanceof Location.InRegister in) {
                frame.notePassing(in.register());
              }
            });

    Iterator<GraphNode> words = read(locations).iterator();
    resultAddress = result.mode() == Mode.DIRECT ? null : words.next();
    List<List<GraphNode>> arguments = new ArrayList<>();
    for (Placed each : placement.arguments()) {
      arguments.add(
          switch (each.mode()) {
            case DIRECT -> Words.join(graph, each, words);
            case INDIRECT -> loadFrom(each.parameter(), words.next());
            case COPIED, POINTER_TO_COPY -> List.of(pointer(words.next()));
          });
    }
    if (function.signature().variadic()) {
      arguments.add(List.of(pointer(saveVariadic(further.size(), words, stackBytes))));
    }
    return arguments;
  }

  /** Stores the remaining registers just below the arguments on the stack, which makes one list. */
  private GraphNode saveVariadic(int count, Iterator<GraphNode> words, long stackBytes) {
    if (count > 0 && machine.linkRegister().isEmpty()) {
      throw graph.refuse(
          "a target whose calls push the return address must pass variadic arguments on the stack: see CCIfVarArg");
    }
    long word = machine.pointer().bytes();
    frame.noteVariadicRegisters(count * word);
    for (int index = 0; index < count; index++) {
      context.store(words.next(), 0, at(incoming((index - count) * word), word));
    }
    return incoming(count > 0 ? -count * word : stackBytes);
  }

  private GraphNode incoming(long offset) {
    return graph.apply(
        Operation.ADD,
        graph.register(machine.pointer(), frame.base()),
        frame.incomingOffset() + offset);
  }

  private List<GraphNode> read(List<Location> locations) {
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
            slot.type().equals(ValueType.OTHER)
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

  void storeResult(List<GraphNode> scalars) {
    Placed result = requireNonNull(ownResult);
    if (result.mode() == Mode.DIRECT) {
      write(result.locations(), Words.split(graph, result, scalars));
    } else {
      storeTo(result.parameter(), scalars, requireNonNull(resultAddress));
    }
  }

  /** Builds a call, and returns the scalars of its result. */
  List<GraphNode> call(
      GraphNode callee,
      Parameter result,
      List<Parameter> parameters,
      boolean isVariadic,
      List<List<GraphNode>> arguments) {
    Placement placement = new Placement(context, machine, roles, result, parameters, isVariadic);
    frame.noteCall(placement.stackBytes());
    List<Location> locations = new ArrayList<>();
    List<GraphNode> words = new ArrayList<>();
    boolean isDirect = placement.result().mode() == Mode.DIRECT;
    if (!isDirect) {
      locations.addAll(placement.result().locations());
      words.add(temporary(result));
    }
    for (int index = 0; index < arguments.size(); index++) {
      Placed each = placement.arguments().get(index);
      locations.addAll(each.locations());
      words.addAll(prepare(each, arguments.get(index)));
    }
    for (int index = 0; index < arguments.size(); index++) {
      Placed each = placement.arguments().get(index);
      if (each.locations().stream().findFirst().orElse(null) instanceof Location.OnStack slot
          && each.mode() == Mode.COPIED) {
        copy(
            each.parameter(),
            arguments.get(index).get(0),
            at(outgoing(slot.offset()), alignmentOf(slot)));
      }
    }
    GraphNode target = word(callee);
    Set<Register> passed = write(locations, words);

    graph.node(Operation.CALL, ValueType.OTHER, target).touching(passed, roles.clobbered());
    return isDirect
        ? Words.join(graph, placement.result(), read(placement.result().locations()).iterator())
        : loadFrom(result, words.get(0));
  }

  private List<GraphNode> prepare(Placed placed, List<GraphNode> scalars) {
    Parameter parameter = placed.parameter();
    if (placed.mode() == Mode.DIRECT) {
      return Words.split(graph, placed, scalars);
    }
    if (placed.mode() == Mode.COPIED) {
      return scalars;
    }
    GraphNode address = temporary(parameter);
    if (placed.mode() == Mode.INDIRECT) {
      storeTo(parameter, scalars, address);
    } else {
      copy(parameter, scalars.get(0), at(address, parameter.whole().alignment()));
    }
    return List.of(address);
  }

  private void copy(Parameter parameter, GraphNode source, Place target) {
    context.copy(parameter.whole().bytes(), at(word(source), parameter.sourceAlignment()), target);
  }

  private Set<Register> write(List<Location> locations, List<GraphNode> words) {
    for (int index = 0; index < locations.size(); index++) {
      if (locations.get(index) instanceof Location.OnStack slot
          && !slot.type().equals(ValueType.OTHER)) {
        context.store(
            words.get(index), paddingOf(slot), at(outgoing(slot.offset()), alignmentOf(slot)));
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

  /** A stack pointer that moves is read afresh, or equal sums before and after would be shared. */
  private GraphNode outgoing(long offset) {
    GraphNode stack =
        frame.isDynamic()
            ? graph.read(Variable.in(machine.pointer(), machine.stackPointer()))
            : graph.register(machine.pointer(), machine.stackPointer());
    return graph.apply(Operation.ADD, stack, offset);
  }

  private GraphNode temporary(Parameter parameter) {
    Argument whole = parameter.whole();
    long offset = context.frame().allocate(whole.bytes(), whole.alignment(), context.position());
    return word(context.frameAddress(offset, AddressSpace.PRIVATE));
  }

  private void storeTo(Parameter parameter, List<GraphNode> scalars, GraphNode address) {
    List<ModuleLayout.Part> parts = parameter.parts(context);
    for (int index = 0; index < parts.size(); index++) {
      context.store(
          scalars.get(index),
          parts.get(index).offset(),
          at(address, parameter.whole().alignment()));
    }
  }

  private List<GraphNode> loadFrom(Parameter parameter, GraphNode address) {
    return parameter.parts(context).stream()
        .map(part -> context.load(part, at(address, parameter.whole().alignment())))
        .toList();
  }

  /** A narrow number is where the low bytes of a number that fills the slot would be. */
  private long paddingOf(Location.OnStack slot) {
    return graph.isBigEndian() ? slot.bytes() - slot.type().bytes() : 0;
  }

  private long alignmentOf(Location.OnStack slot) {
    return Alignments.atOffset(machine.stackAlignment(), slot.offset());
  }

  private static Place at(GraphNode address, long alignment) {
    return new Place(address, AddressSpace.GENERIC, alignment, false);
  }

  private GraphNode word(GraphNode pointer) {
    return graph.resize(pointer, machine.pointer(), Operation.ZERO_EXTEND);
  }

  private GraphNode pointer(GraphNode word) {
    return graph.resize(word, context.layout().pointer(), Operation.ZERO_EXTEND);
  }
}
