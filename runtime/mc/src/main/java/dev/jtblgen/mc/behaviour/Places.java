package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours.Argument;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The operands and the registers that one {@link Activation} reads and sets. */
final class Places {
  /** What a step may set. */
  interface Place {
    Term read();

    void write(Term value);
  }

  private final Activation activation;
  private final RegisterFile registers;
  private final EffectList effects;
  private final int start;
  private final Map<String, Argument> operands = new HashMap<>();
  private final Set<String> inputs = new HashSet<>();
  private final Set<String> outputs = new HashSet<>();

  /** Inputs that are read after their register was written, and the steps that save them first. */
  private final Map<Register, Term> saved = new HashMap<>();

  private final List<Effect> saving = new ArrayList<>();

  /** The values written to outputs whose registers do not keep them. */
  private Map<Register, Term> forgotten = new HashMap<>();

  Places(Activation activation) {
    this.activation = activation;
    this.registers = activation.machine.registers;
    this.effects = activation.effects;
    this.start = effects.changes();
  }

  void bindOperands(InstructionDescriptor instruction, List<Argument> arguments) {
    for (int at = 0; at < instruction.operands().size(); at++) {
      String name = "$" + instruction.operands().get(at).name();
      bind(name, arguments.get(at));
      (at < instruction.outputCount() ? outputs : inputs).add(name);
    }
  }

  void bind(String name, Argument argument) {
    operands.put(name, argument);
  }

  List<Effect> savedInputs() {
    return saving;
  }

  /**
   * Runs steps that happen only conditionally, so that nothing after them relies on their values.
   */
  void conditionally(Runnable steps) {
    Map<Register, Term> before = new HashMap<>(forgotten);
    steps.run();
    forgotten = before;
  }

  void takeOutputsOf(Places callee) {
    forgotten.putAll(callee.forgotten);
  }

  /** What stands in an operand, or the register that an atom names. */
  Argument argument(SExpression atom) {
    Argument operand = operands.get(atom.name());
    return operand != null ? operand : new Argument.InRegister(registers.named(atom.name()));
  }

  /** The number in an operand, or the encoding of its register. */
  Term number(SExpression atom) {
    Argument argument = argument(atom);
    return argument instanceof Argument.InRegister in
        ? Terms.number(ValueType.I64, registers.encoding(in.register()))
        : ((Argument.Immediate) argument).value();
  }

  Term read(SExpression atom) {
    Argument argument = argument(atom);
    if (argument instanceof Argument.Immediate number) {
      ValueType type = atom.statedType();
      return type.bits() > Long.SIZE
          ? Terms.cast(
              Terms.apply(Operation.SIGN_EXTEND, ValueType.integer(type.bits()), number.value()),
              type)
          : Terms.lowBits(number.value(), type);
    }
    Register register = ((Argument.InRegister) argument).register();
    Term bits = bits(register);
    if (outputs.contains(atom.name())) {
      bits = forgotten.getOrDefault(register, bits);
    } else if (inputs.contains(atom.name()) && registers.wasWritten(register, effects, start)) {
      Term first = bits;
      bits = saved.computeIfAbsent(register, key -> effects.keepIn(saving, saving.size(), first));
    }
    return atom.type() == null ? bits : registers.unpack(register, bits, atom.statedType());
  }

  private Term bits(Register register) {
    if (!register.equals(registers.programCounter)) {
      return registers.read(register);
    }
    long ahead = activation.machine.table.counterAhead;
    return Terms.resize(
        Terms.binary(Operation.ADD, activation.address, ahead), registers.type(register));
  }

  Place of(SExpression place) {
    if (place.isAtom()) {
      return new Named(place);
    }
    if (place.name().equals("concat")) {
      return new Joined(place.operands().stream().map(this::of).toList());
    }
    Term last = effects.keep(activation.values.of(place.operand(1)));
    ValueType type = place.typeAfter(last);
    return place.name().equals("bits")
        ? new Part(of(place.operand(0)), last, type)
        : new Member(registers.members(place.operand(0).name()), last, type);
  }

  private final class Named implements Place {
    private final SExpression atom;

    Named(SExpression atom) {
      this.atom = atom;
    }

    @Override
    public Term read() {
      return Places.this.read(atom);
    }

    @Override
    public void write(Term value) {
      if (argument(atom) instanceof Argument.InRegister in) {
        Register register = in.register();
        Term held = registers.pack(register, value);
        if (registers.forgets(register)) {
          held = effects.keep(held);
          forgotten.put(register, held);
        }
        registers.write(register, held, effects);
      }
    }
  }

  private final class Part implements Place {
    private final Place whole;
    private final Term offset;
    private final ValueType type;

    Part(Place whole, Term offset, ValueType type) {
      this.whole = whole;
      this.offset = offset;
      this.type = type;
    }

    @Override
    public Term read() {
      return Bits.extracted(whole.read(), offset, type);
    }

    @Override
    public void write(Term value) {
      whole.write(Bits.inserted(whole.read(), value, offset, effects));
    }
  }

  private final class Joined implements Place {
    private final List<Place> parts;

    Joined(List<Place> parts) {
      this.parts = parts;
    }

    @Override
    public Term read() {
      return Bits.joined(parts.stream().map(Place::read).toList());
    }

    @Override
    public void write(Term value) {
      Term kept = effects.keep(value);
      int offset = value.type().bits();
      for (Place part : parts) {
        int bits = part.read().type().bits();
        offset -= bits;
        part.write(Terms.field(kept, offset, bits));
      }
    }
  }

  /** The member of a class that has an encoding. If none has, the instruction traps. */
  private final class Member implements Place {
    private final List<Register> candidates = new ArrayList<>();
    private final List<Term> tests = new ArrayList<>();
    private final ValueType type;

    Member(List<Register> members, Term encoding, ValueType type) {
      this.type = type;
      Term wide =
          encoding.type().bits() < Long.SIZE ? Terms.resize(encoding, ValueType.I64) : encoding;
      Term isMissing = Terms.TRUE;
      for (Register member : members) {
        Term test = Terms.equal(wide, registers.encoding(member));
        candidates.add(member);
        tests.add(test);
        isMissing = Terms.binary(Operation.AND, isMissing, Terms.not(test));
      }
      effects.when(isMissing, () -> effects.add(new Effect.Trap()));
    }

    @Override
    public Term read() {
      Term value = Terms.number(type, 0);
      for (int at = 0; at < candidates.size(); at++) {
        Register member = candidates.get(at);
        value = Terms.select(tests.get(at), registers.unpack(member, bits(member), type), value);
      }
      return value;
    }

    @Override
    public void write(Term value) {
      Term kept = effects.keep(value);
      for (int at = 0; at < candidates.size(); at++) {
        Register member = candidates.get(at);
        effects.when(tests.get(at), () -> registers.write(member, kept, effects));
      }
    }
  }
}
