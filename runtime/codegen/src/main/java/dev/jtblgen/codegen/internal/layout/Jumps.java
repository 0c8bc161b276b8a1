package dev.jtblgen.codegen.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.assembly.AssemblyJumps;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.MachineLowering;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.Symbol;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The jumps and branches of a machine, learnt by giving small graphs to its patterns. Thread-safe.
 */
public final class Jumps {
  private static final String SOMEWHERE = "somewhere";

  private static final List<Condition> RELATIONS =
      List.of(
          Condition.SETEQ,
          Condition.SETNE,
          Condition.SETLT,
          Condition.SETGE,
          Condition.SETULT,
          Condition.SETUGE,
          Condition.SETGT,
          Condition.SETLE,
          Condition.SETUGT,
          Condition.SETULE);

  private final AssemblyJumps.Selector selector;
  private final InstructionInfo instructions;
  private final MachineDescription machine;
  private final List<Register> general;
  private final Function<Register, ValueType> types;
  private final @Nullable MachineInstruction jump;
  private final @Nullable MachineInstruction indirectJump;

  /** Both sides go to {@link #SOMEWHERE}. */
  private final Map<MachineInstruction, Optional<MachineInstruction>> opposites =
      new ConcurrentHashMap<>();

  /** What each opcode tests of two registers, or of one and zero, which is tried first. */
  private final Map<Opcode, Condition> relations = new HashMap<>();

  private boolean knowsRelations;

  /**
   * Learns the jumps at once, and the opposite of a comparing branch when it is asked for.
   *
   * @param general the allocatable registers that hold addresses
   * @param types gives the widest type that a register holds
   */
  public Jumps(
      AssemblyJumps.Selector selector,
      InstructionInfo instructions,
      MachineDescription machine,
      List<Register> general,
      Function<Register, ValueType> types) {
    this.selector = selector;
    this.instructions = instructions;
    this.machine = machine;
    this.general = general;
    this.types = types;
    this.jump = single(graph -> graph.perform(Operation.BR, somewhere(graph)));
    List<MachineInstruction> indirect =
        select(
            graph ->
                graph.perform(
                    MachineLowering.INDIRECT_JUMP, graph.read(new Variable(machine.pointer()))));
    this.indirectJump = indirect.isEmpty() ? null : indirect.get(indirect.size() - 1);
    pairConditionCodes(machine.flags());
  }

  /**
   * The relation is found with fixed registers, so that the result does not depend on the order of
   * the calls.
   */
  private synchronized Condition usualRelationOf(Opcode opcode) {
    if (!knowsRelations && general.size() > 1) {
      noteRelations(general.get(0), new PhysicalRegister(general.get(1)));
      noteRelations(general.get(0), new MachineOperand.Immediate(0));
    }
    knowsRelations = true;
    return relations.getOrDefault(opcode, Condition.SETEQ);
  }

  private void noteRelations(Register left, MachineOperand right) {
    for (Condition relation : RELATIONS) {
      MachineInstruction branch = branchOn(relation, left, right);
      if (branch != null) {
        relations.putIfAbsent(branch.opcode(), relation);
      }
    }
  }

  private void pairConditionCodes(FlagTable flags) {
    Set<FlagTable.Code> codes = new LinkedHashSet<>();
    flags.comparisons().forEach(each -> codes.addAll(each.meanings().values()));
    for (FlagTable.Code code : codes) {
      MachineInstruction one = branchOn(code);
      MachineInstruction other = flags.opposite(code).map(this::branchOn).orElse(null);
      if (one != null && other != null) {
        opposites.put(one, Optional.of(other));
        opposites.put(other, Optional.of(one));
        // Predication leaves the step of a branch in its place.
        instructions
            .steps(one)
            .filter(steps -> steps.size() == 1)
            .ifPresent(steps -> opposites.put(steps.get(0), Optional.of(other)));
      }
    }
  }

  private @Nullable MachineInstruction branchOn(FlagTable.Code code) {
    return single(
        graph -> {
          GraphNode test =
              new GraphNode(Operation.NAMED, ValueType.I1, new Detail.Name(code.name(), false));
          GraphNode branch =
              new GraphNode(Operation.BRCOND, ValueType.OTHER, Detail.NONE, test, somewhere(graph));
          test.placedLike(((Legalizer) graph).append(branch));
        });
  }

  private static GraphNode somewhere(GraphBuilder graph) {
    return graph.label(new GraphBlock(SOMEWHERE));
  }

  /** Empty if the patterns cannot do it. */
  private List<MachineInstruction> select(Consumer<GraphBuilder> nodes) {
    try {
      return selector.apply(nodes);
    } catch (IrException noPattern) {
      return List.of();
    }
  }

  /** The one instruction for a branch, if it needs no register of its own. */
  private @Nullable MachineInstruction single(Consumer<GraphBuilder> nodes) {
    List<MachineInstruction> code = select(nodes);
    return code.size() == 1
            && describe(code.get(0)).outputCount() == 0
            && SOMEWHERE.equals(targetOf(code.get(0)))
            && code.get(0).operands().stream()
                .noneMatch(it -> it instanceof MachineOperand.VirtualRegister)
        ? code.get(0)
        : null;
  }

  /** The plain jump, if it is one instruction that changes no register. */
  public Optional<MachineInstruction> to(String label) {
    return Optional.ofNullable(jump).map(it -> retargeted(it, label));
  }

  /**
   * A branch or a return may have a condition among its operands, so only the plain jump counts.
   */
  public boolean isJump(MachineInstruction instruction) {
    return jump != null
        && jump.opcode().equals(instruction.opcode())
        && jump.equals(retargeted(instruction, SOMEWHERE));
  }

  /** Whether an instruction goes to the address in a register, whatever the flags. */
  boolean isIndirectJump(MachineInstruction instruction) {
    MachineInstruction usual = indirectJump;
    return usual != null
        && usual.opcode().equals(instruction.opcode())
        && IntStream.range(0, describe(usual).operands().size())
            .allMatch(
                at ->
                    instruction.operand(at) instanceof PhysicalRegister
                        || instruction.operand(at).equals(usual.operand(at)));
  }

  /** The branch to the same label that is taken exactly when this one is not. */
  public Optional<MachineInstruction> opposite(MachineInstruction branch) {
    String target = targetOf(branch);
    return target == null
        ? Optional.empty()
        : opposites
            .computeIfAbsent(retargeted(branch, SOMEWHERE), this::oppositeOfComparison)
            .map(it -> retargeted(it, target).locatedAt(branch));
  }

  /** Finds the relation of its operands for which the branch is selected, and selects the other. */
  private Optional<MachineInstruction> oppositeOfComparison(MachineInstruction branch) {
    List<MachineOperand> inputs = new ArrayList<>(branch.operands());
    inputs.remove(new Symbol(SOMEWHERE));
    if (inputs.size() == 1) {
      inputs.add(new MachineOperand.Immediate(0));
    }
    if (inputs.size() != 2 || !(inputs.get(0) instanceof PhysicalRegister left)) {
      return Optional.empty();
    }
    List<Condition> tried = new ArrayList<>(RELATIONS);
    tried.add(0, usualRelationOf(branch.opcode()));
    for (Condition relation : tried) {
      if (branch.equals(branchOn(relation, left.register(), inputs.get(1)))) {
        return Optional.ofNullable(
            branchOn(relation.inverse(false), left.register(), inputs.get(1)));
      }
    }
    return Optional.empty();
  }

  private @Nullable MachineInstruction branchOn(
      Condition relation, Register left, MachineOperand right) {
    ValueType widest = types.apply(left);
    ValueType type = widest.isInteger() ? widest : machine.pointer();
    if (!(right instanceof PhysicalRegister || right instanceof MachineOperand.Immediate)) {
      return null;
    }
    return single(
        graph -> {
          GraphNode test =
              graph.compare(
                  relation,
                  graph.register(type, left),
                  right instanceof PhysicalRegister other
                      ? graph.register(type, other.register())
                      : graph.constant(type, ((MachineOperand.Immediate) right).value()));
          // A branch that goes the other way names the other label, and is not accepted.
          ((Legalizer) graph)
              .branches()
              .ifPresent(
                  it -> it.branch(test, true, new GraphBlock(SOMEWHERE), new GraphBlock("other")));
        });
  }

  /** The symbol among the operands, if there is exactly one, and nothing is added to it. */
  public static @Nullable String targetOf(MachineInstruction instruction) {
    String target = null;
    for (MachineOperand each : instruction.operands()) {
      if (each instanceof MachineOperand.Symbolic) {
        if (target != null || !(each instanceof Symbol symbol) || symbol.addend() != 0) {
          return null;
        }
        target = symbol.name();
      }
    }
    return target;
  }

  /** The same branch to another label. */
  public static MachineInstruction retargeted(MachineInstruction branch, String label) {
    List<MachineOperand> operands = new ArrayList<>(branch.operands());
    operands.replaceAll(each -> each instanceof Symbol ? new Symbol(label) : each);
    return branch.withOperands(operands);
  }

  InstructionDescriptor describe(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode());
  }

  /** The size of some code, in jumps. Without encodings, each instruction counts as one. */
  double sizeOf(MachineInstruction instruction) {
    int unit = describe(requireNonNull(jump)).size();
    return unit == 0 ? 1 : (double) describe(instruction).size() / unit;
  }
}
