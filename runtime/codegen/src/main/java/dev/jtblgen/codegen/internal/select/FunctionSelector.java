package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.machine.MachineBlock;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a graph into machine instructions. Selection starts at the nodes with effects and follows
 * what each chosen pattern needs in a register, so a node that is only ever folded emits nothing.
 */
public final class FunctionSelector {
  private final InstructionSelector selector;
  private final InstructionInfo instructions;
  private final RegisterClasses classes;
  private final Map<GraphNode, Selection> chosen = new HashMap<>();
  private final Map<Object, VirtualRegister> registers = new HashMap<>();

  private final Map<GraphNode, List<MachineOperand>> outputs = new HashMap<>();

  /** The constants that the current block has in registers. */
  private Map<GraphNode, VirtualRegister> leaves = new HashMap<>();

  private List<MachineInstruction> output = new ArrayList<>();
  private Position position = Position.NONE;
  private int registerCount;

  /** An instance serves one function. */
  public FunctionSelector(
      InstructionSelector selector, InstructionInfo instructions, RegisterClasses classes) {
    this.selector = selector;
    this.instructions = instructions;
    this.classes = classes;
  }

  public List<MachineBlock> select(List<GraphBlock> graph) {
    Set<String> labels = choose(graph);
    Map<GraphBlock, MachineBlock> blocks = new LinkedHashMap<>();
    for (GraphBlock block : graph) {
      MachineBlock selected = new MachineBlock(labels.contains(block.label()) ? block.label() : "");
      blocks.put(block, selected);
      output = selected.instructions();
      leaves = new HashMap<>();
      block.nodes().stream().filter(chosen::containsKey).forEach(this::emit);
    }
    blocks.forEach(
        (block, selected) ->
            block.successors().forEach(next -> selected.successors().add(blocks.get(next))));
    return List.copyOf(blocks.values());
  }

  /** Picks a pattern for each node that is needed, and returns the labels that they name. */
  private Set<String> choose(List<GraphBlock> graph) {
    Set<String> labels = new HashSet<>();
    Deque<Selection> pending = new ArrayDeque<>();
    graph.forEach(it -> it.nodes().stream().filter(GraphNode::hasEffects).forEach(pending::add));
    while (!pending.isEmpty()) {
      Selection next = pending.pop();
      if (next instanceof Selection.Instruction instruction) {
        pending.addAll(instruction.inputs());
      } else if (next instanceof GraphNode node && node.is(Operation.BASIC_BLOCK)) {
        labels.add(node.name());
      } else if (next instanceof GraphNode node && !node.isLeaf() && !chosen.containsKey(node)) {
        position = node.position();
        Selection selection = node.isCopy() ? node : patternFor(node);
        chosen.put(node, selection);
        pending.addAll(selection instanceof GraphNode ? node.operands() : List.of(selection));
      }
    }
    return labels;
  }

  private Selection.Instruction patternFor(GraphNode node) {
    if (selector.select(node) instanceof Selection.Instruction instruction) {
      if (!node.is(Operation.INLINE_ASM)) {
        return instruction;
      }
      // The pattern names only the text; the rest are the instruction's variable_ops.
      List<Selection> inputs = new ArrayList<>(instruction.inputs());
      inputs.addAll(node.operands().subList(1, node.operandCount()));
      return new Selection.Instruction(instruction.opcode(), inputs);
    }
    throw new IrException(position, "the target has no pattern for " + node);
  }

  private void emit(GraphNode node) {
    position = node.position();
    if (chosen.get(node) instanceof Selection.Instruction instruction) {
      List<MachineOperand> operands =
          emit(instruction, node.hasType(ValueType.OTHER) ? null : registerOf(node));
      int outputCount = instructions.describe(instruction.opcode()).outputCount();
      if (outputCount > 1) {
        outputs.put(node, operands.subList(0, outputCount));
      }
    } else if (node.detail() instanceof Detail.Index index) {
      List<MachineOperand> results = outputs.getOrDefault(node.operand(0), List.of());
      if (index.value() >= results.size()) {
        throw new IrException(position, node.operand(0) + " has fewer results than are used");
      }
      copy(registerOf(node), results.get(index.value()));
    } else if (node.is(Operation.READ_VARIABLE)) {
      copy(registerOf(node), registerOf(node.variable()));
    } else if (node.operand(0).isLeaf()) {
      emit(patternFor(node.operand(0)), registerOf(node.variable()));
    } else {
      copy(registerOf(node.variable()), registerOf(node.operand(0)));
    }
  }

  /** Emits a tree of instructions, and returns the operands of its root. */
  private List<MachineOperand> emit(Selection.Instruction tree, @Nullable VirtualRegister result) {
    InstructionDescriptor descriptor = instructions.describe(tree.opcode());
    List<OperandDescriptor> declared = descriptor.operands();
    List<MachineOperand> operands = new ArrayList<>();
    for (OperandDescriptor each : declared.subList(0, descriptor.outputCount())) {
      boolean isDirect =
          operands.isEmpty() && result != null && classes.fits(result.registerClass(), each.type());
      operands.add(isDirect ? requireNonNull(result) : newRegister(each.type()));
    }
    for (Selection input : tree.inputs()) {
      OperandDescriptor operand =
          operands.size() < declared.size() ? declared.get(operands.size()) : null;
      if (operand != null && operand.tiedTo().isPresent()) {
        VirtualRegister tied = (VirtualRegister) operands.get(operand.tiedTo().getAsInt());
        copy(tied, value(input, OperandType.anyRegister()));
        operands.add(tied);
      } else {
        operands.add(input(input, operand == null ? OperandType.anyRegister() : operand.type()));
      }
    }
    output.add(new MachineInstruction(tree.opcode(), operands));
    if (result != null && !result.equals(operands.get(0))) {
      copy(result, operands.get(0));
    }
    return operands;
  }

  private MachineOperand input(Selection input, OperandType type) {
    MachineOperand value = value(input, type);
    if (value instanceof VirtualRegister register
        && !classes.fits(register.registerClass(), type)) {
      VirtualRegister fitting = newRegister(type);
      copy(fitting, register);
      return fitting;
    }
    return value;
  }

  private MachineOperand value(Selection input, OperandType type) {
    if (input instanceof Selection.Fixed fixed) {
      return fixed.operand();
    }
    if (input instanceof Selection.Instruction nested) {
      return emit(nested, null).get(0);
    }
    GraphNode node = (GraphNode) input;
    if (!node.isLeaf()) {
      return registerOf(node);
    }
    if (type instanceof OperandType.Immediate
        || (type instanceof OperandType.RegisterOrImmediate && node.isNumber())) {
      return node.asOperand();
    }
    VirtualRegister register = leaves.get(node);
    if (register == null) {
      register = newRegister(classes.holding(node.type()));
      emit(patternFor(node), register);
      leaves.put(node, register);
    }
    return register;
  }

  private void copy(VirtualRegister to, MachineOperand from) {
    RegisterClass source =
        from instanceof VirtualRegister register ? register.registerClass() : to.registerClass();
    Optional<Opcode> move = classes.move(to.registerClass(), source);
    if (move.isEmpty()) {
      throw new IrException(
          position,
          "the target has no instruction with isMoveReg from %s to %s"
              .formatted(source.name(), to.registerClass().name()));
    }
    output.add(MachineInstruction.of(move.get(), to, from));
  }

  private VirtualRegister registerOf(GraphNode node) {
    return registers.computeIfAbsent(node, key -> newRegister(classes.holding(node.type())));
  }

  private VirtualRegister registerOf(Variable variable) {
    return registers.computeIfAbsent(
        variable, key -> newRegister(classes.holding(variable.type())));
  }

  private VirtualRegister newRegister(OperandType type) {
    return newRegister(requireNonNull(RegisterClasses.requiredBy(type)));
  }

  private VirtualRegister newRegister(RegisterClass registerClass) {
    return new VirtualRegister(registerClass, registerCount++);
  }
}
