package dev.jtblgen.model.internal.instruction;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.register.RegisterReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/** Reads the dags that name an instruction with its operands, and checks each against its place. */
public final class StepChecker {
  private final Description description;
  private final Map<Definition, Instruction> instructions = new HashMap<>();
  private final Map<Definition, List<String>> members = new HashMap<>();
  private final RegisterReader registers;

  public StepChecker(Description description, List<Instruction> all) {
    this.description = description;
    this.registers = new RegisterReader(description);
    all.forEach(each -> instructions.put(each.record(), each));
  }

  /** The instruction that is the operator of {@code dag}. */
  public Instruction target(Value.Dag dag, Function<String, DiagnosticException> error) {
    return dag.operatorDef()
        .map(instructions::get)
        .orElseThrow(() -> error.apply("'" + dag.operator() + "' is not a sound instruction"));
  }

  /** The register, number or case that {@code value} is. */
  public PseudoStep.Source fixed(Value value, Function<String, DiagnosticException> error) {
    if (value instanceof Value.Dag cast
        && cast.arguments().size() == 1
        && cast.operatorDef().filter(it -> it.isSubclassOf("ValueType")).isPresent()) {
      return fixed(cast.arguments().get(0).value(), error);
    }
    if (value instanceof Value.Def def && def.definition().isSubclassOf("Register")) {
      return new PseudoStep.FixedRegister(description.names().of(def.definition()));
    }
    if (value instanceof Value.Def def && def.definition().isSubclassOf("EnumCase")) {
      return new PseudoStep.FixedNumber(def.definition().getInt("Value"));
    }
    if (value.toString().equals("zero_reg")) {
      return new PseudoStep.NoRegister();
    }
    OptionalLong number = Values.number(value);
    if (number.isPresent()) {
      return new PseudoStep.FixedNumber(number.getAsLong());
    }
    throw error.apply(value + " is not a $name, a register, a number or a Relocation of a $name");
  }

  /** The step, if {@code sources}, which may name {@code own} operands, suit {@code target}. */
  public PseudoStep check(
      Instruction target,
      List<PseudoStep.Source> sources,
      List<Operand> own,
      Function<String, DiagnosticException> error) {
    List<Operand> places = target.operands().flat();
    if (sources.size() != places.size()) {
      throw error.apply(
          "'%s' has %s operand%s (%s), not %s"
              .formatted(
                  target.name(),
                  places.size(),
                  places.size() == 1 ? "" : "s",
                  places.stream().map(it -> "$" + it.name()).collect(joining(", ")),
                  sources.size()));
    }
    // LLVM's operands may hold a register under an immediate type, so for those only the count is
    // checked.
    for (int index = 0; index < places.size() && description.library().isStrict(); index++) {
      Operand place = places.get(index);
      String fault = fault(sources.get(index), place, own);
      if (fault.isEmpty() && place.tiedTo().isPresent()) {
        int output = target.operands().find(place.tiedTo().get()).orElseThrow().first();
        if (!untied(sources.get(output), own).equals(untied(sources.get(index), own))) {
          fault = "is tied to $" + place.tiedTo().get() + ", but is given something else";
        }
      }
      if (!fault.isEmpty()) {
        throw error.apply("$" + place.name() + " of '" + target.name() + "' " + fault);
      }
    }
    return new PseudoStep(target.name(), List.copyOf(sources));
  }

  private static PseudoStep.Source untied(PseudoStep.Source source, List<Operand> own) {
    if (source instanceof PseudoStep.SubRegister part) {
      return new PseudoStep.SubRegister(part.index(), untied(part.whole(), own), List.of());
    }
    if (source instanceof PseudoStep.Copied copied
        && own.get(copied.operand()).tiedTo().isPresent()) {
      String output = own.get(copied.operand()).tiedTo().get();
      return new PseudoStep.Copied(own.stream().map(Operand::name).toList().indexOf(output));
    }
    return source;
  }

  private String fault(PseudoStep.Source source, Operand place, List<Operand> own) {
    boolean isRegister = isRegister(source, own);
    if (place.kind() instanceof Operand.Kind.Immediate immediate) {
      if (isRegister) {
        return "is an immediate, but is given a register";
      }
      return source instanceof PseudoStep.FixedNumber number
          ? fault(number.value(), immediate)
          : "";
    }
    if (!(place.kind() instanceof Operand.Kind.InClass in)) {
      return "";
    }
    if (!isRegister) {
      return in.takesImmediate() ? "" : "is a register, but is given a number";
    }
    return choicesFor(source, own).stream()
        .filter(register -> !membersOf(place).contains(register))
        .findFirst()
        .map(register -> "is in '" + in.registerClass() + "', which lacks " + register)
        .orElse("");
  }

  private static String fault(long number, Operand.Kind.Immediate place) {
    if (place.enumeration().filter(it -> it.withValue(number).isEmpty()).isPresent()) {
      return "takes the cases of " + place.enumeration().get().name() + ", not " + number;
    }
    return place
        .range()
        .filter(it -> !it.contains(number))
        .map(it -> "takes " + it + ", not " + number)
        .orElse("");
  }

  static boolean isRegister(PseudoStep.Source source, List<Operand> own) {
    return source instanceof PseudoStep.FixedRegister
        || source instanceof PseudoStep.SubRegister
        || (source instanceof PseudoStep.Copied copied
            && !(own.get(copied.operand()).kind() instanceof Operand.Kind.Immediate));
  }

  /** The registers that a source may come to be. */
  List<String> choicesFor(PseudoStep.Source source, List<Operand> own) {
    if (source instanceof PseudoStep.FixedRegister fixed) {
      return List.of(fixed.name());
    }
    if (source instanceof PseudoStep.SubRegister part) {
      return part.choices();
    }
    return source instanceof PseudoStep.Copied copied
        ? membersOf(own.get(copied.operand()))
        : List.of();
  }

  /** The registers that may stand in an operand; none if it has no class. */
  public List<String> membersOf(Operand operand) {
    if (!(operand.kind() instanceof Operand.Kind.InClass)) {
      return List.of();
    }
    Definition type = operand.type();
    return members.computeIfAbsent(
        type.isSubclassOf("RegisterOperand") ? type.getDef("RegClass") : type,
        registerClass -> registers.members(registerClass, "MemberList"));
  }
}
