package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.pipeline.PassPipeline;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Short runs of code that are needed after allocation. They are selected by the target's patterns,
 * like any other, and their temporaries are taken from the few registers that the caller offers.
 * Each is empty if those do not suffice.
 */
final class Snippets {
  /** From the instruction that writes a register to the last that reads it. */
  private record Life(int start, int end) {
    boolean overlaps(Life other) {
      return start < other.end && other.start < end;
    }
  }

  private final PassPipeline pipeline;
  private final RegisterInfo registers;
  private final InstructionInfo instructions;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Map<List<Object>, List<MachineInstruction>> selected = new HashMap<>();

  Snippets(
      PassPipeline pipeline, TargetTables tables, MachineDescription machine, RegisterRoles roles) {
    this.roles = roles;
    this.pipeline = pipeline;
    this.registers = tables.registers();
    this.instructions = tables.instructions();
    this.machine = machine;
  }

  Optional<List<MachineInstruction>> store(
      Register from, ValueType type, Register base, long offset, List<Register> temporaries) {
    List<MachineInstruction> code =
        select(
            List.of("store", from, type, base, offset),
            graph ->
                graph.store(
                    graph.register(type, from), address(graph, base, offset), access(type)));
    return assignOrBorrow(code, null, temporaries);
  }

  Optional<List<MachineInstruction>> load(
      Register to, ValueType type, Register base, long offset, List<Register> temporaries) {
    List<MachineInstruction> code =
        select(
            List.of("load", to, type, base, offset),
            graph ->
                graph.write(
                    Variable.in(type, to),
                    graph.load(type, address(graph, base, offset), access(type))));
    return assignOrBorrow(code, to, Stream.concat(Stream.of(to), temporaries.stream()).toList());
  }

  /** Sets {@code to} to an address. */
  Optional<List<MachineInstruction>> add(
      Register to, Register base, long offset, List<Register> temporaries) {
    if (to.equals(base) && offset == 0) {
      return Optional.of(List.of());
    }
    List<MachineInstruction> code =
        select(
            List.of("add", to, base, offset),
            graph -> graph.write(Variable.in(machine.pointer(), to), address(graph, base, offset)));
    return assignOrBorrow(code, to, temporaries);
  }

  /** Empty if jumping takes a register. */
  Optional<List<MachineInstruction>> jump(String label) {
    return assign(
        pipeline.select(graph -> graph.perform(Operation.BR, graph.label(new GraphBlock(label)))),
        null,
        List.of());
  }

  private List<MachineInstruction> select(List<Object> key, Consumer<GraphBuilder> nodes) {
    try {
      return selected.computeIfAbsent(key, unused -> pipeline.select(nodes));
    } catch (IrException refusal) {
      throw new IrException(
          Position.NONE,
          "a frame needs to %s %s, but %s"
              .formatted(
                  key.get(0).equals("add") ? "add to" : key.get(0),
                  ((Register) key.get(1)).name(),
                  refusal.reason()));
    }
  }

  private GraphNode address(GraphBuilder graph, Register base, long offset) {
    return graph.apply(Operation.ADD, graph.register(machine.pointer(), base), offset);
  }

  /** A slot is aligned to its size, or to the stack if that is less, which its load must accept. */
  private static MemoryAccess access(ValueType type) {
    return new MemoryAccess(AddressSpace.PRIVATE, type, type.bytes(), false);
  }

  /**
   * The code may need a register that is not on offer, as when sums go to an accumulator. What that
   * register holds then waits in a temporary.
   */
  private Optional<List<MachineInstruction>> assignOrBorrow(
      List<MachineInstruction> code, @Nullable Register result, List<Register> temporaries) {
    Optional<List<MachineInstruction>> plain = assign(code, result, temporaries);
    Optional<Register> keeper =
        temporaries.stream()
            .filter(each -> !each.equals(result) && roles.general().contains(each))
            .findFirst();
    if (plain.isPresent() || keeper.isEmpty()) {
      return plain;
    }
    for (Register borrowed : roles.general()) {
      if (borrowed.equals(result) || temporaries.contains(borrowed)) {
        continue;
      }
      List<Register> offered = new ArrayList<>(temporaries);
      offered.set(offered.indexOf(keeper.get()), borrowed);
      Optional<List<MachineInstruction>> inner =
          assign(
              code.stream().map(each -> reading(each, borrowed, keeper.get())).toList(),
              result,
              offered);
      if (inner.isPresent() && (result == null || !registers.aliases(result).contains(borrowed))) {
        return joined(List.of(copy(keeper.get(), borrowed), inner, copy(borrowed, keeper.get())));
      }
    }
    return Optional.empty();
  }

  /** The instruction with {@code keeper} in place of {@code borrowed}, where it may stand. */
  private MachineInstruction reading(
      MachineInstruction instruction, Register borrowed, Register keeper) {
    List<OperandDescriptor> declared = instructions.describe(instruction.opcode()).operands();
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    for (int index = 0; index < declared.size(); index++) {
      RegisterClass required = declared.get(index).type().requiredClass();
      if (operands.get(index).equals(new PhysicalRegister(borrowed))
          && required != null
          && registers.contains(required, keeper)) {
        operands.set(index, new PhysicalRegister(keeper));
      }
    }
    return instruction.withOperands(operands);
  }

  private Optional<List<MachineInstruction>> copy(Register to, Register from) {
    return add(to, from, 0, List.of());
  }

  /** Empty if any part is. */
  static Optional<List<MachineInstruction>> joined(List<Optional<List<MachineInstruction>>> parts) {
    return parts.stream().allMatch(Optional::isPresent)
        ? Optional.of(parts.stream().flatMap(each -> each.orElseThrow().stream()).toList())
        : Optional.empty();
  }

  /** The value that is copied to {@code result} last is computed in it, if that is possible. */
  private Optional<List<MachineInstruction>> assign(
      List<MachineInstruction> code, @Nullable Register result, List<Register> temporaries) {
    Map<MachineOperand, Life> lives = livesIn(code);
    Map<Register, List<Life>> taken = new HashMap<>();
    List<VirtualRegister> virtual = new ArrayList<>();
    lives.forEach(
        (operand, life) -> {
          if (operand instanceof PhysicalRegister physical) {
            taken.computeIfAbsent(physical.register(), key -> new ArrayList<>()).add(life);
          } else {
            virtual.add(0, (VirtualRegister) operand);
          }
        });
    for (int at = 0; at < code.size(); at++) {
      for (Register lost : instructions.describe(code.get(at).opcode()).implicitDefs()) {
        if (roles.general().contains(lost) && !temporaries.contains(lost)) {
          return Optional.empty();
        }
        taken.computeIfAbsent(lost, key -> new ArrayList<>()).add(new Life(at, at + 1));
      }
    }
    Map<MachineOperand, MachineOperand> assigned = new HashMap<>();
    for (VirtualRegister register : virtual) {
      Life life = requireNonNull(lives.get(register));
      Optional<Register> chosen =
          Stream.concat(
                  Stream.ofNullable(life.end() == code.size() - 1 ? result : null),
                  temporaries.stream())
              .filter(each -> registers.contains(register.registerClass(), each))
              .filter(
                  each -> taken.getOrDefault(each, List.of()).stream().noneMatch(life::overlaps))
              .findFirst();
      if (chosen.isEmpty()) {
        return Optional.empty();
      }
      taken.computeIfAbsent(chosen.get(), key -> new ArrayList<>()).add(life);
      assigned.put(register, new PhysicalRegister(chosen.get()));
    }
    return Optional.of(
        code.stream()
            .map(
                each ->
                    each.withOperands(
                        each.operands().stream().map(it -> assigned.getOrDefault(it, it)).toList()))
            .filter(each -> !isIdleMove(each))
            .toList());
  }

  /** A real register that is read holds its value from before the first instruction. */
  private Map<MachineOperand, Life> livesIn(List<MachineInstruction> code) {
    Map<MachineOperand, Life> lives = new LinkedHashMap<>();
    for (int at = 0; at < code.size(); at++) {
      InstructionDescriptor descriptor = instructions.describe(code.get(at).opcode());
      for (int index = 0; index < code.get(at).operands().size(); index++) {
        MachineOperand operand = code.get(at).operand(index);
        boolean isOutput = index < descriptor.outputCount();
        if (operand instanceof VirtualRegister
            || (operand instanceof PhysicalRegister && !isOutput)) {
          int start =
              !isOutput ? -1 : descriptor.operands().get(index).isEarlyClobber() ? at - 1 : at;
          lives.merge(
              operand,
              new Life(start, isOutput ? at + 1 : at),
              (old, now) -> new Life(old.start(), now.end()));
        }
      }
    }
    return lives;
  }

  private boolean isIdleMove(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode()).has(InstructionFlag.IS_MOVE_REG)
        && instruction.operands().size() == 2
        && instruction.operand(0).equals(instruction.operand(1));
  }
}
