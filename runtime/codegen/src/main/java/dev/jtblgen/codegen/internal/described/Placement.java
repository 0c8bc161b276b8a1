package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where the arguments and the result of one call are. Caller and callee work out the same. */
final class Placement {
  /** How a parameter travels. */
  enum Mode {
    /** In its words. */
    DIRECT,
    /** As a pointer to memory that holds its numbers. */
    INDIRECT,
    /** What a {@code byval} pointer points to is copied: to registers, the stack, or both. */
    COPIED,
    /** It is copied to the caller's frame, and the pointer to that is passed. */
    POINTER_TO_COPY
  }

  /** A parameter with the places of each of its scalars. A {@code byval} one has one scalar. */
  record Placed(PassedValue parameter, Mode mode, List<Words> words) {
    List<Location> locations() {
      List<Location> all = new ArrayList<>(words.size());
      for (Words each : words) {
        all.addAll(each.locations());
      }
      return all;
    }
  }

  private final Legalizer graph;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Convention convention;
  private final CallState state;
  private final boolean isVariadic;
  private final Placed result;
  private final List<Placed> arguments = new ArrayList<>();
  private final long stackBytes;

  Placement(
      Legalizer graph,
      MachineDescription machine,
      RegisterRoles roles,
      Convention convention,
      PassedValue result,
      List<PassedValue> parameters,
      boolean isVariadic) {
    this.isVariadic = isVariadic;
    this.graph = graph;
    this.machine = machine;
    this.roles = roles;
    this.convention = convention;
    this.state = new CallState(roles.registers(), reservedBytes());
    this.result = placeResult(inCall(result));
    for (PassedValue each : parameters) {
      arguments.add(placeArgument(inCall(each)));
    }
    this.stackBytes = state.paddedStackSize();
  }

  private PassedValue inCall(PassedValue parameter) {
    return isVariadic ? parameter.with(Attribute.IN_VARIADIC_CALL) : parameter;
  }

  Convention convention() {
    return convention;
  }

  boolean isVariadic() {
    return isVariadic;
  }

  /** If it is indirect, its one word is the hidden first argument. */
  Placed result() {
    return result;
  }

  List<Placed> arguments() {
    return arguments;
  }

  /** The places of all that the caller passes, in order. */
  List<Location> locations() {
    List<Location> all =
        new ArrayList<>(result.mode() == Mode.DIRECT ? List.of() : result.locations());
    for (Placed each : arguments) {
      all.addAll(each.locations());
    }
    return all;
  }

  /** The linkage and home areas, which lie below the first argument on the stack. */
  long reservedBytes() {
    return (long) convention.linkageArea() + convention.homeArea();
  }

  /** From the stack pointer to the end of the last argument. */
  long stackBytes() {
    return stackBytes;
  }

  /** The argument, hidden or not, that is the address of the result. */
  Optional<Placed> resultPointer() {
    if (result.mode() != Mode.DIRECT) {
      return Optional.of(result);
    }
    for (Placed each : arguments) {
      if (each.parameter().has(Attribute.STRUCT_RETURN)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  /** The bytes that the callee removes from the stack. */
  long poppedBytes() {
    if (convention.calleePops() && !isVariadic) {
      return stackBytes;
    }
    return convention.calleePopsResultPointer()
            && resultPointer().map(it -> it.locations().get(0)).orElse(null)
                instanceof Location.OnStack slot
            && slot.offset() == 0
        ? slot.bytes()
        : 0;
  }

  /** The registers that further variadic arguments of a type may be in, which this uses up. */
  List<Register> registersLeft(ValueType type) {
    return RegisterRoles.registersLeft(
        state,
        convention.arguments(),
        type,
        Set.of(Attribute.VARIADIC, Attribute.IN_VARIADIC_CALL));
  }

  /** The registers that hold something when the callee returns. */
  List<Register> resultRegisters() {
    List<Register> registers =
        registersIn(result.mode() == Mode.DIRECT ? result.locations() : List.of());
    if (convention.resultPointer().isPresent() && resultPointer().isPresent()) {
      registers.add(convention.resultPointer().get());
    }
    return registers;
  }

  static List<Register> registersIn(List<Location> locations) {
    List<Register> registers = new ArrayList<>(locations.size());
    for (Location each : locations) {
      if (each instanceof Location.InRegister in) {
        registers.add(in.register());
      }
    }
    return registers;
  }

  private Placed placeResult(PassedValue parameter) {
    List<Words> words = place(new CallState(roles.registers()), convention.results(), parameter);
    Placed direct = new Placed(parameter, Mode.DIRECT, words);
    List<Location> locations = direct.locations();
    if (words.size() < parameter.scalars().size()
        || registersIn(locations).size() < locations.size()) {
      return pointerTo(parameter, Mode.INDIRECT, Set.of(Attribute.STRUCT_RETURN));
    }
    // A convention that preserves more registers than C's may still return its result in them.
    for (Register register : registersIn(locations)) {
      if (roles.under(convention).isPreserved(register) && roles.isPreservedByMachine(register)) {
        throw graph.refuse(
            "the target returns this in " + register.name() + ", which it also calls callee-saved");
      }
    }
    return direct;
  }

  private Placed placeArgument(PassedValue parameter) {
    Argument whole = parameter.whole();
    if (parameter.has(Attribute.BY_VALUE)) {
      ValueType word = machine.pointer();
      state.beginArgument(1, withinStack(whole), List.of());
      Location location =
          state
              .place(
                  new Argument(word, whole.bytes(), whole.alignment(), whole.attributes()),
                  convention.arguments())
              .orElseThrow(() -> noLocationFor(word));
      boolean isCopied =
          location instanceof Location.InPieces || location.type().equals(ValueType.OTHER);
      return new Placed(
          parameter,
          isCopied ? Mode.COPIED : Mode.POINTER_TO_COPY,
          List.of(new Words(word, word, location.pieces())));
    }
    int widest = machine.widestDirectArgument();
    if (widest > 0 && whole.type().bits() > widest) {
      return pointerTo(parameter, Mode.INDIRECT, whole.attributes());
    }
    return new Placed(parameter, Mode.DIRECT, placeAll(parameter));
  }

  private Placed pointerTo(PassedValue parameter, Mode mode, Set<Attribute> attributes) {
    ValueType word = machine.pointer();
    PassedValue pointer =
        PassedValue.of(
                word,
                Math.min(word.bytes(), machine.stackAlignment()),
                attributes.toArray(Attribute[]::new))
            .with(Attribute.POINTER);
    return new Placed(parameter, mode, placeAll(inCall(pointer)));
  }

  private List<Words> placeAll(PassedValue parameter) {
    List<Words> found = place(state, convention.arguments(), parameter);
    if (found.size() < parameter.scalars().size()) {
      throw noLocationFor(parameter.scalars().get(found.size()));
    }
    return found;
  }

  private IrException noLocationFor(ValueType type) {
    return graph.refuse(
        "the target's calling convention has no place for this argument of the type " + type);
  }

  private Argument withinStack(Argument whole) {
    long alignment = Math.min(whole.alignment(), machine.stackAlignment());
    return new Argument(whole.type(), whole.bytes(), alignment, whole.attributes());
  }

  /**
   * Places the scalars in order, and stops at the first for which the convention has no location.
   */
  private List<Words> place(CallState call, CallingConvention rules, PassedValue parameter) {
    List<ValueType> members = new ArrayList<>();
    int wordCount = 0;
    for (ValueType scalar : parameter.scalars()) {
      List<ValueType> words = graph.wordsOf(scalar);
      members.add(words.get(0).equals(scalar) ? scalar : ValueType.integer(scalar.bits()));
      wordCount += words.size();
    }
    call.beginArgument(wordCount, withinStack(parameter.whole()), members);
    List<Words> placed = new ArrayList<>();
    for (ValueType scalar : parameter.scalars()) {
      List<ValueType> words = graph.wordsOf(scalar);
      List<Location> found = new ArrayList<>();
      for (ValueType word : words) {
        Argument part = part(parameter, word, found.isEmpty() && words.size() > 1);
        Location location = call.place(part, rules).orElse(null);
        if (location == null) {
          return placed;
        } else if (location instanceof Location.InPieces whole) {
          return Words.of(whole, graph, roles.registers());
        }
        check(location, word, scalar);
        found.add(location);
      }
      placed.add(new Words(scalar, words.get(0), found));
    }
    return placed;
  }

  private Argument part(PassedValue parameter, ValueType word, boolean startsSplit) {
    long alignment = Math.max(word.bytes(), startsSplit ? parameter.whole().alignment() : 1);
    return new Argument(
        word,
        word.bytes(),
        Math.min(alignment, machine.stackAlignment()),
        startsSplit ? parameter.attributesWith(Attribute.SPLIT) : parameter.whole().attributes());
  }

  private void check(Location location, ValueType word, ValueType scalar) {
    if (location.type().bits() < Math.min(word.bits(), scalar.bits())
        || (location instanceof Location.OnStack slot && slot.bytes() < slot.type().bytes())) {
      throw graph.refuse("the target's calling convention gives " + word + " too small a place");
    }
    if (location instanceof Location.InRegister place && graph.wordsOf(place.type()).size() > 1) {
      throw graph.refuse(
          "the target's calling convention passes this %s as %s in %s, but no register holds %s"
              .formatted(word, place.type(), place.register().name(), place.type()));
    }
  }
}
