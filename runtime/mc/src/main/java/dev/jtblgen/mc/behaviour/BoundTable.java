package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A {@link BehaviourTable} with the registers and the instructions that its rows name. */
final class BoundTable implements Behaviours {
  final BehaviourTable table;
  final RegisterFile registers;
  final Memories memories;

  private final InstructionInfo instructions;
  private final Map<String, InstructionDescriptor> byName = new HashMap<>();
  private final Map<String, SExpression> parsed = new ConcurrentHashMap<>();

  BoundTable(BehaviourTable table, RegisterInfo info, InstructionInfo instructions) {
    this.table = table;
    this.instructions = instructions;
    this.registers = new RegisterFile(table, info);
    this.memories = new Memories(table, registers);
    for (InstructionDescriptor each : instructions.instructions()) {
      byName.put(each.opcode().name(), each);
    }
  }

  InstructionDescriptor instruction(String name) {
    return requireNonNull(byName.get(name), name);
  }

  SExpression form(String text) {
    return parsed.computeIfAbsent(text, SExpression::parse);
  }

  private EffectList newEffectList() {
    return new EffectList(cells().size());
  }

  @Override
  public List<Cell> cells() {
    return registers.cells();
  }

  @Override
  public ValueType addressType() {
    return table.addressType;
  }

  @Override
  public Optional<Register> programCounter() {
    return Optional.ofNullable(registers.programCounter);
  }

  @Override
  public Term read(Register register) {
    return registers.read(register);
  }

  @Override
  public Term read(Register register, ValueType type) {
    return registers.unpack(register, read(register), type);
  }

  @Override
  public List<Effect> write(Register register, Term value) {
    EffectList effects = newEffectList();
    registers.write(register, value, effects);
    return effects.toList();
  }

  @Override
  public List<Mapped> mapped() {
    return memories.mapped();
  }

  @Override
  public Optional<Term> condition(String name) {
    String text = table.meanings.get(name);
    if (text == null) {
      return Optional.empty();
    }
    EffectList effects = newEffectList();
    Term nowhere = Terms.number(addressType(), 0);
    Term value = new Activation(this, effects, nowhere, nowhere).values.of(form(text));
    Map<Term, Term> locals = new HashMap<>();
    for (Effect effect : effects.toList()) {
      if (effect instanceof Effect.Let let) {
        locals.put(let.local(), inlined(let.value(), locals));
      }
    }
    return Optional.of(inlined(value, locals));
  }

  private static Term inlined(Term term, Map<Term, Term> locals) {
    if (term instanceof Term.Apply apply) {
      List<Term> operands = apply.operands().stream().map(it -> inlined(it, locals)).toList();
      return new Term.Apply(apply.operation(), apply.type(), operands);
    }
    return term instanceof Term.Load load
        ? new Term.Load(load.type(), load.space(), inlined(load.address(), locals))
        : locals.getOrDefault(term, term);
  }

  @Override
  public String whyUnknown(Opcode opcode) {
    String name = opcode.name();
    return "%1$s has no behaviour: %2$s. Include \"jtblgen/Behaviour.td\" and add 'def : BehaviourOf<%1$s, [...]>;'"
        .formatted(name, table.reasons.getOrDefault(name, "it has no Pattern of its own"));
  }

  @Override
  public Optional<List<Effect>> of(MachineInstruction decoded, long address, int size) {
    List<OperandDescriptor> declared = instructions.describe(decoded.opcode()).operands();
    List<Argument> arguments = new ArrayList<>();
    for (int at = 0; at < declared.size(); at++) {
      arguments.add(argument(decoded.operand(at), declared.get(at), address));
    }
    return of(decoded.opcode(), arguments, Terms.number(addressType(), address), size);
  }

  private static Argument argument(
      MachineOperand operand, OperandDescriptor declared, long address) {
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      return new Argument.InRegister(physical.register());
    }
    long value = 0;
    if (operand instanceof MachineOperand.Immediate immediate) {
      ImmediateRange range = declared.type().declaredRange();
      value =
          immediate.value() + (range != null && range.isRelative() ? range.originAt(address) : 0);
    } else if (operand instanceof MachineOperand.FloatImmediate number) {
      value = number.bits();
    } else if (!(operand instanceof MachineOperand.NoRegister)) {
      throw new IllegalArgumentException(operand + " is not an operand that a decoder gives");
    }
    return new Argument.Immediate(Terms.number(ValueType.I64, value));
  }

  @Override
  public Optional<List<Effect>> of(Opcode opcode, List<Argument> arguments, Term address) {
    return of(opcode, arguments, address, instructions.describe(opcode).size());
  }

  private Optional<List<Effect>> of(
      Opcode opcode, List<Argument> arguments, Term address, int size) {
    if (!table.rows.containsKey(opcode.name())) {
      return Optional.empty();
    }
    EffectList effects = newEffectList();
    Term here = Terms.resize(address, addressType());
    new Activation(this, effects, here, Terms.binary(Operation.ADD, here, size))
        .run(instructions.describe(opcode), arguments);
    return Optional.of(effects.toList());
  }

  @Override
  public int cycles(Opcode opcode) {
    BehaviourTable.Cost cost = table.costs.get(opcode.name());
    return cost == null ? 1 : cost.cycles();
  }

  @Override
  public int cyclesIfTaken(Opcode opcode) {
    BehaviourTable.Cost cost = table.costs.get(opcode.name());
    return cost == null ? 1 : cost.ifTaken();
  }
}
