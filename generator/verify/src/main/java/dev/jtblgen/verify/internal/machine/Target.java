package dev.jtblgen.verify.internal.machine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
import dev.jtblgen.verify.internal.code.JavaTranslator;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A checked description, with its parts indexed by name. Thread-safe. */
public final class Target {
  private final RecordSet records;
  private final RecordNames names;
  private final TargetModel model;
  private final Optional<Processor> processor;
  private final JavaTranslator java;
  private final Map<String, Instruction> instructions;
  private final Map<String, InstructionModel.Relocation> relocations;
  private final Map<String, RegisterModel.RegisterClass> classes;
  private final Map<String, RegisterModel.Index> indices;
  private final int codeAlignment;
  private final boolean isBigEndian;
  private final Map<Definition, Definition> statedElsewhere = new HashMap<>();

  /** {@code processor} is empty unless the description is a {@code Machine}. */
  public Target(RecordSet records, TargetModel model, Optional<Processor> processor) {
    this.records = records;
    this.names = new RecordNames(records);
    this.model = model;
    this.processor = processor;
    InstructionModel all = model.instructions().orElseThrow();
    RegisterModel registers = model.registers().orElseThrow();
    this.instructions = byName(all.instructions(), Instruction::name);
    this.relocations = byName(all.relocations(), InstructionModel.Relocation::name);
    this.classes = byName(registers.classes(), RegisterModel.RegisterClass::name);
    this.indices = byName(registers.indices(), RegisterModel.Index::name);
    int sizes = all.instructions().stream().mapToInt(Instruction::size).reduce(0, (a, b) -> a | b);
    this.codeAlignment = Math.max(1, Integer.lowestOneBit(sizes));
    this.isBigEndian =
        records
            .derivedFrom("Target")
            .get(0)
            .findDef("InstructionSet")
            .filter(it -> it.hasField("hasBigEndianData") && it.getBit("hasBigEndianData"))
            .isPresent();
    Map<String, Operand.Range> ranges = new HashMap<>();
    all.encodedOperands().forEach((record, range) -> ranges.put(names.of(record), range));
    this.java = new JavaTranslator(ranges);
    for (Definition each : records.derivedFrom("BehaviourOf")) {
      if (each.hasField("Subject") && each.hasField("Behaviour")) {
        statedElsewhere.put(each.getDef("Subject"), each);
      }
    }
  }

  private static <T> Map<String, T> byName(List<T> all, Function<T, String> name) {
    return all.stream().collect(toMap(name, each -> each));
  }

  public RecordSet records() {
    return records;
  }

  /** The name that the model has for a record. */
  public synchronized String nameOf(Definition record) {
    return names.of(record);
  }

  public TargetModel model() {
    return model;
  }

  public Optional<Processor> processor() {
    return processor;
  }

  public Optional<MachineModel> machine() {
    return model.machine();
  }

  public Optional<FlagModel> flags() {
    return model.machine().flatMap(MachineModel::flags);
  }

  public JavaTranslator java() {
    return java;
  }

  public Instruction instruction(String name) {
    return requireNonNull(instructions.get(name), name);
  }

  InstructionModel.Relocation relocation(String name) {
    return requireNonNull(relocations.get(name), name);
  }

  public RegisterModel.RegisterClass registerClass(String name) {
    return requireNonNull(classes.get(name), name);
  }

  /** The bits that a sub-register index names. */
  public RegisterModel.Range range(String index) {
    RegisterModel.Range range =
        requireNonNull(requireNonNull(indices.get(index)).ranges().get(HardwareModes.DEFAULT));
    if (range.size() <= 0 || range.offset() < 0) {
      throw new UndecidedException("'" + index + "' does not say which bits it names");
    }
    return range;
  }

  /** The types that registers hold. */
  public List<ValueType> heldTypes() {
    return model.registers().orElseThrow().classes().stream()
        .flatMap(each -> each.types().stream())
        .distinct()
        .map(ValueType::named)
        .filter(type -> type.bits() > 0)
        .toList();
  }

  /** What the address of every instruction is a multiple of. */
  int codeAlignment() {
    return codeAlignment;
  }

  public boolean isBigEndian() {
    return isBigEndian;
  }

  /** Whether the description says more of what an instruction does than its pattern. */
  public boolean statesBehaviour(Instruction instruction) {
    return statedSteps(instruction).stream().anyMatch(step -> !isPatternStep(step));
  }

  /** Whether some of what an instruction does is taken from its pattern. */
  public boolean behavesAsPattern(Instruction instruction) {
    return statedSteps(instruction).stream().anyMatch(Target::isPatternStep);
  }

  private static boolean isPatternStep(Value step) {
    return step instanceof Value.Dag dag && dag.operator().toString().equals("as_pattern");
  }

  /** The {@code BehaviourOf} an instruction, or else its own record. */
  public Definition sourceOfBehaviour(Instruction instruction) {
    return statedElsewhere.getOrDefault(instruction.record(), instruction.record());
  }

  private List<Value> statedSteps(Instruction instruction) {
    Definition record = instruction.record();
    Definition source = sourceOfBehaviour(instruction);
    return source.equals(record) && !record.isSubclassOf("Behaviour")
        ? List.of()
        : source.findList("Behaviour").orElse(List.of());
  }
}
