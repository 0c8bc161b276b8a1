package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Where the arguments and the result of one call are. Caller and callee work out the same. */
final class Placement {
  /** How a parameter travels. */
  enum Mode {
    /** In its words. */
    DIRECT,
    /** As a pointer to memory that holds its numbers. */
    INDIRECT,
    /** What a {@code byval} pointer points to is copied to the stack. */
    COPIED,
    /** It is copied to the caller's frame, and the pointer to that is passed. */
    POINTER_TO_COPY
  }

  /** A parameter with the places of its words, those of each scalar in a list of their own. */
  record Placed(Parameter parameter, Mode mode, List<List<Location>> words) {
    List<Location> locations() {
      return words.stream().flatMap(List::stream).toList();
    }
  }

  private final FunctionContext context;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final CallState state;
  private final boolean isVariadic;
  private final Placed result;
  private final List<Placed> arguments = new ArrayList<>();

  Placement(
      FunctionContext context,
      MachineDescription machine,
      RegisterRoles roles,
      Parameter result,
      List<Parameter> parameters,
      boolean isVariadic) {
    this.isVariadic = isVariadic;
    this.context = context;
    this.machine = machine;
    this.roles = roles;
    this.state = new CallState(roles.registers());
    this.result = placeResult(result);
    parameters.forEach(each -> arguments.add(placeArgument(inCall(each))));
  }

  private Parameter inCall(Parameter parameter) {
    return isVariadic ? parameter.with(Attribute.IN_VARIADIC_CALL) : parameter;
  }

  /** If it is indirect, its one word is the hidden first argument. */
  Placed result() {
    return result;
  }

  List<Placed> arguments() {
    return arguments;
  }

  long stackBytes() {
    return state.stackSize();
  }

  /** The registers that variadic arguments may be in. Ask for the stack's size first. */
  List<Register> variadicRegisters() {
    return roles.registersLeft(
        state, machine.arguments(), Set.of(Attribute.VARIADIC, Attribute.IN_VARIADIC_CALL));
  }

  private Placed placeResult(Parameter parameter) {
    CallState results = new CallState(roles.registers());
    results.beginArgument(wordCount(parameter));
    List<List<Location>> words = new ArrayList<>();
    for (ValueType scalar : parameter.scalars()) {
      List<Location> found = placeWords(results, machine.results(), scalar, parameter);
      if (found.isEmpty() || found.stream().anyMatch(Location.OnStack.class::isInstance)) {
        return pointerTo(parameter, Mode.INDIRECT, Set.of(Attribute.STRUCT_RETURN));
      }
      for (Location each : found) {
        Register register = ((Location.InRegister) each).register();
        if (roles.isPreserved(register)) {
          throw context
              .graph()
              .refuse(
                  "the target returns this in "
                      + register.name()
                      + ", which it also calls callee-saved");
        }
      }
      words.add(found);
    }
    return new Placed(parameter, Mode.DIRECT, words);
  }

  private Placed placeArgument(Parameter parameter) {
    Argument whole = parameter.whole();
    if (parameter.has(Attribute.BY_VALUE)) {
      Argument pointer =
          new Argument(machine.pointer(), whole.bytes(), whole.alignment(), whole.attributes());
      Location location =
          state.place(pointer, machine.arguments()).orElseThrow(() -> homeless(machine.pointer()));
      boolean isCopied = location.type().equals(ValueType.OTHER);
      return new Placed(
          parameter, isCopied ? Mode.COPIED : Mode.POINTER_TO_COPY, List.of(List.of(location)));
    }
    int widest = machine.widestDirectArgument();
    if (widest > 0 && whole.type().bits() > widest) {
      return pointerTo(parameter, Mode.INDIRECT, whole.attributes());
    }
    state.beginArgument(wordCount(parameter));
    return new Placed(
        parameter,
        Mode.DIRECT,
        parameter.scalars().stream().map(each -> placeAll(each, parameter)).toList());
  }

  private int wordCount(Parameter parameter) {
    int count = 0;
    for (ValueType scalar : parameter.scalars()) {
      count += context.graph().wordsOf(scalar).size();
    }
    return count;
  }

  private Placed pointerTo(Parameter parameter, Mode mode, Set<Attribute> attributes) {
    ValueType word = machine.pointer();
    Parameter pointer = Parameter.of(word, word.bytes(), attributes.toArray(Attribute[]::new));
    return new Placed(parameter, mode, List.of(placeAll(word, inCall(pointer))));
  }

  private List<Location> placeAll(ValueType scalar, Parameter parameter) {
    List<Location> found = placeWords(state, machine.arguments(), scalar, parameter);
    if (found.isEmpty()) {
      throw homeless(scalar);
    }
    return found;
  }

  private IrException homeless(ValueType type) {
    return context
        .graph()
        .refuse(
            "the target's calling convention has no place for this argument of the type " + type);
  }

  /** Empty unless every word has a place. */
  private List<Location> placeWords(
      CallState call, CallingConvention convention, ValueType scalar, Parameter parameter) {
    List<ValueType> words = context.graph().wordsOf(scalar);
    List<Location> found = new ArrayList<>();
    for (ValueType word : words) {
      Parameter part = Parameter.of(word, Math.min(word.bytes(), machine.stackAlignment()));
      if (found.isEmpty() && words.size() > 1) {
        part =
            Parameter.of(
                word,
                Math.max(
                    part.whole().alignment(),
                    Math.min(parameter.whole().alignment(), machine.stackAlignment())),
                Attribute.SPLIT);
      }
      for (Attribute attribute : parameter.whole().attributes()) {
        part = part.with(attribute);
      }
      Location location = call.place(part.whole(), convention).orElse(null);
      if (location == null) {
        return List.of();
      }
      if (location.type().bits() < Math.min(word.bits(), scalar.bits())
          || (location instanceof Location.OnStack slot && slot.bytes() < slot.type().bytes())) {
        throw context
            .graph()
            .refuse("the target's calling convention gives " + word + " too small a place");
      }
      if (location instanceof Location.InRegister place
          && context.graph().wordsOf(place.type()).size() > 1) {
        throw context
            .graph()
            .refuse(
                "the target's calling convention passes this %s as %s in %s, but no register holds %s"
                    .formatted(word, place.type(), place.register().name(), place.type()));
      }
      found.add(location);
    }
    return found;
  }
}
