package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.codegen.internal.pipeline.PassPipeline;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Short sequences of code that are needed after register allocation. They are selected by the
 * target's patterns, and take their temporaries from the few registers that the caller offers. A
 * result is empty if those registers do not suffice. Thread-safe.
 */
final class Snippets {

  private final PassPipeline pipeline;
  private final RegisterInfo registers;
  private final InstructionInfo instructions;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Cells cells;
  private final SnippetRegisters assigner;
  private final Map<List<Object>, List<MachineInstruction>> selected = new ConcurrentHashMap<>();
  private volatile long reachOfJump = -1;

  Snippets(
      PassPipeline pipeline, TargetTables tables, MachineDescription machine, RegisterRoles roles) {
    this.roles = roles;
    this.pipeline = pipeline;
    this.registers = tables.registers();
    this.instructions = tables.instructions();
    this.machine = machine;
    this.cells = new Cells(new RegisterFile(registers), instructions, machine.reserved());
    this.assigner = new SnippetRegisters(instructions, roles, cells, this::copy);
  }

  InstructionInfo instructions() {
    return instructions;
  }

  Cells cells() {
    return cells;
  }

  Optional<List<MachineInstruction>> store(
      Register from, ValueType type, Register base, long offset, List<Register> temporaries) {
    List<MachineInstruction> code = storing(from, type, base, offset);
    List<Register> halves = halvesIfSplit(from, type, base);
    if (halves.isEmpty()) {
      return assigner.assignOrBorrow(code, null, temporaries);
    }
    ValueType half = roles.typeOf(halves.get(0));
    return joined(
        List.of(
            store(halves.get(0), half, base, offset, temporaries),
            store(halves.get(1), half, base, offset + half.bytes(), temporaries)));
  }

  private List<MachineInstruction> storing(
      Register from, ValueType type, Register base, long offset) {
    return select(
        List.of("store", from, type, base, offset),
        graph ->
            graph.store(graph.register(type, from), address(graph, base, offset), access(type)));
  }

  Optional<List<MachineInstruction>> load(
      Register to, ValueType type, Register base, long offset, List<Register> temporaries) {
    List<Register> halves = halvesIfSplit(to, type, base);
    if (halves.isEmpty()) {
      return assigner.assignOrBorrow(loading(to, type, base, offset), to, plus(to, temporaries));
    }
    ValueType half = roles.typeOf(halves.get(0));
    List<Register> others = temporaries.stream().filter(it -> !cells.overlap(it, to)).toList();
    return joined(
        List.of(
            load(halves.get(0), half, base, offset, others),
            load(halves.get(1), half, base, offset + half.bytes(), others)));
  }

  private List<MachineInstruction> loading(
      Register to, ValueType type, Register base, long offset) {
    return select(
        List.of("load", to, type, base, offset),
        graph ->
            graph.write(
                Variable.in(type, to),
                graph.load(type, address(graph, base, offset), access(type))));
  }

  /** The halves of a pair that no one pattern loads or stores, in the order of their bytes. */
  private List<Register> halvesIfSplit(Register pair, ValueType type, Register base) {
    Map<SubRegisterIndex, Register> parts = registers.describe(pair).subRegisters();
    if (parts.size() != 2
        || parts.values().stream().anyMatch(it -> 2 * roles.typeOf(it).bits() != type.bits())
        || Stream.of(storing(pair, type, base, 0), loading(pair, type, base, 0))
            .allMatch(code -> code.stream().mapToInt(it -> it.memory().size()).sum() < 2)) {
      return List.of();
    }
    int direction = machine.dataLayout().startsWith("E") ? -1 : 1;
    return parts.keySet().stream()
        .sorted(Comparator.comparingInt(index -> direction * registers.range(index).offset()))
        .map(index -> requireNonNull(parts.get(index)))
        .toList();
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
            graph -> {
              GraphNode sum = address(graph, base, offset);
              sum.setDestination(to);
              graph.write(Variable.in(machine.pointer(), to), sum);
            });
    // An interrupt may come at any time, so the stack pointer holds no partial result.
    boolean isStack = to.equals(machine.stackPointer());
    List<Register> offered = isStack ? temporaries : plus(to, temporaries);
    Optional<List<MachineInstruction>> plain = assigner.assignOrBorrow(code, to, offered);
    return plain.isPresent() || offset == 0 ? plain : addToOffset(to, base, offset, offered);
  }

  /**
   * Loads the offset first and then adds the base, which saves a register on an accumulator
   * machine.
   */
  private Optional<List<MachineInstruction>> addToOffset(
      Register to, Register base, long offset, List<Register> offered) {
    ValueType word = machine.pointer();
    for (Register sum : offered) {
      if (roles.general().contains(sum) && !cells.overlap(sum, base)) {
        List<MachineInstruction> adding =
            select(
                List.of("add", to, sum, base),
                graph ->
                    graph.write(
                        Variable.in(word, to),
                        graph.apply(
                            Operation.ADD, graph.register(word, sum), graph.register(word, base))));
        List<Register> apartFromBase =
            offered.stream().filter(it -> !cells.overlap(it, base)).toList();
        Optional<List<MachineInstruction>> code =
            joined(
                List.of(
                    constant(sum, offset, apartFromBase), assigner.assign(adding, to, offered)));
        if (code.isPresent()) {
          return code;
        }
      }
    }
    return Optional.empty();
  }

  /** Sets {@code to} to the result of an operation on itself and another register. */
  Optional<List<MachineInstruction>> combine(Operation operation, Register to, Register other) {
    ValueType word = machine.pointer();
    List<MachineInstruction> code =
        select(
            List.of("compute", to, operation, other),
            graph ->
                graph.write(
                    Variable.in(word, to),
                    graph.apply(operation, graph.register(word, to), graph.register(word, other))));
    return assigner.assign(code, to, List.of(to));
  }

  /** Sets {@code to} to a number of the width of a pointer. */
  Optional<List<MachineInstruction>> constant(Register to, long value, List<Register> temporaries) {
    ValueType word = machine.pointer();
    List<MachineInstruction> code =
        select(
            List.of("set", to, value),
            graph -> graph.write(Variable.in(word, to), graph.constant(word, value)));
    return assigner.assignOrBorrow(code, to, plus(to, temporaries));
  }

  /** Stores the address {@code base + distance} at {@code base + offset}. */
  Optional<List<MachineInstruction>> storeAddress(
      Register base, long distance, long offset, List<Register> temporaries) {
    List<MachineInstruction> code =
        select(
            List.of("store", base, distance, offset),
            graph ->
                graph.store(
                    address(graph, base, distance),
                    address(graph, base, offset),
                    access(machine.pointer())));
    return assigner.assignOrBorrow(code, null, temporaries);
  }

  /** Whether the description names a frame pointer that loads take more readily as their base. */
  boolean lacksStackAddressing() {
    Register any = roles.general().get(0);
    ValueType word = machine.pointer();
    return machine
        .frame()
        .framePointer()
        .filter(
            named ->
                loading(any, word, named, 0).size()
                    < loading(any, word, machine.stackPointer(), 0).size())
        .isPresent();
  }

  /** What a function with no result ends in. */
  List<MachineInstruction> plainReturn() {
    return select(
        List.of("return through", machine.stackPointer()),
        graph -> graph.perform(Operation.RETURN));
  }

  /** Empty if jumping takes a register. */
  Optional<List<MachineInstruction>> jump(String label) {
    return assigner.assign(
        pipeline.select(graph -> graph.perform(Operation.BR, graph.label(new GraphBlock(label)))),
        null,
        List.of());
  }

  /** How many bytes a jump can cross. It is found when it is first asked for. */
  long reachOfJump() {
    long known = reachOfJump;
    if (known < 0) {
      known = Long.MAX_VALUE;
      for (MachineInstruction jump : jump("near").orElse(List.of())) {
        for (OperandDescriptor operand : instructions.describe(jump.opcode()).operands()) {
          if (operand.type() instanceof OperandType.Immediate type
              && type.range().filter(ImmediateRange::isRelative).isPresent()) {
            known = Math.min(known, type.range().get().most());
          }
        }
      }
      reachOfJump = known;
    }
    return known;
  }

  private List<MachineInstruction> select(List<Object> key, Consumer<GraphBuilder> nodes) {
    try {
      List<MachineInstruction> known = selected.get(key);
      return known != null
          ? known
          : selected.computeIfAbsent(key, unused -> pipeline.select(nodes));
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

  static List<Register> plus(Register first, List<Register> others) {
    List<Register> all = new ArrayList<>(others.size() + 1);
    all.add(first);
    all.addAll(others);
    return all;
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
}
