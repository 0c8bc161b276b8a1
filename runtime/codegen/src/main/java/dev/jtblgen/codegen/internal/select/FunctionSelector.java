package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.NeededNodes;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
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
  private final InstructionWriter writer;

  /** All the results of each node of which more than the first result is used. */
  private final Map<GraphNode, List<MachineOperand>> outputs = new HashMap<>();

  /**
   * The fixed registers that the block has written since its last call. The next one reads them.
   */
  private final Set<Register> passed = new LinkedHashSet<>();

  /**
   * The fixed registers that were written and that no call read. Every return reads them, except a
   * tail call.
   */
  private final Set<Register> returned = new LinkedHashSet<>();

  private final List<MachineBlock> output = new ArrayList<>();
  private Position position = Position.NONE;

  /** What each chosen pattern needs in registers; kept only to form increments. */
  private @Nullable Map<GraphNode, List<GraphNode>> inputs;

  /** An instance serves one function. */
  public FunctionSelector(
      InstructionSelector selector, InstructionInfo instructions, RegisterClasses classes) {
    this.selector = selector;
    this.instructions = instructions;
    this.writer = new InstructionWriter(instructions, classes, this::patternFor);
  }

  /** Lets accesses move their pointers, for a target that has patterns for that. */
  public void formIncrements() {
    inputs = new HashMap<>();
  }

  /** Writes constants so that a later pass can share them. */
  public void shareConstants() {
    writer.shareConstants();
  }

  public List<MachineBlock> select(List<GraphBlock> graph) {
    Set<String> labels = choose(graph);
    if (inputs != null) {
      AutoIncrement.form(new SelectedGraph(graph, inputs), selector, instructions)
          .forEach(mover -> outputs.put(mover, List.of()));
    }
    Map<GraphBlock, MachineBlock> firsts = new HashMap<>();
    List<MachineBlock> lasts = new ArrayList<>();
    for (GraphBlock block : graph) {
      firsts.put(
          block,
          start(block.isAddressTaken() || labels.contains(block.label()) ? block.label() : ""));
      List<GraphNode> nodes = block.nodes();
      for (int at = 0; at < nodes.size(); at++) {
        GraphNode node = nodes.get(at);
        if (node.selection() != null && node.detail() instanceof Detail.Branch branch) {
          List<GraphNode> selects = BranchingSelects.leading(nodes.subList(at, nodes.size()));
          emitBranching(selects, branch.node());
          at += nodes.subList(at, nodes.size()).indexOf(selects.get(selects.size() - 1));
        } else if (node.selection() != null) {
          emit(node);
        }
      }
      lasts.add(output.get(output.size() - 1));
      if (!passed.isEmpty()) {
        returned.addAll(passed);
        passed.clear();
      }
    }
    for (int at = 0; at < graph.size(); at++) {
      lasts.get(at).setLikelihood(graph.get(at).likelihood());
      for (GraphBlock next : graph.get(at).successors()) {
        lasts.get(at).successors().add(firsts.get(next));
      }
    }
    if (!returned.isEmpty()) {
      MachineOperand results = new Implicit.Reads(Set.copyOf(returned));
      for (MachineBlock block : output) {
        block
            .instructions()
            .replaceAll(
                each ->
                    has(each.opcode(), InstructionFlag.IS_RETURN)
                            && !has(each.opcode(), InstructionFlag.IS_CALL)
                        ? each.plus(results)
                        : each);
      }
    }
    return output;
  }

  /** Picks a pattern for each node that is needed, and returns the labels that they name. */
  private Set<String> choose(List<GraphBlock> graph) {
    Set<String> labels = new HashSet<>();
    List<GraphNode> needed = NeededNodes.effectsIn(graph);
    for (int at = 0; at < needed.size(); at++) {
      GraphNode node = needed.get(at);
      if (node.is(Operation.BASIC_BLOCK)) {
        labels.add(node.name());
      } else if (!node.isLeaf() && node.selection() == null) {
        int known = needed.size();
        choose(node, needed);
        if (inputs != null) {
          inputs.put(node, List.copyOf(needed.subList(known, needed.size())));
        }
      }
    }
    return labels;
  }

  private void choose(GraphNode node, List<GraphNode> needed) {
    position = node.position();
    if (node.detail() instanceof Detail.Branch branch) {
      node.select(node);
      Collections.addAll(needed, branch.node(), node.operand(1), node.operand(2));
    } else if (node.isCopy() || node.detail() instanceof Detail.Statement) {
      node.select(node);
      for (int at = 0; at < node.operandCount(); at++) {
        needed.add(node.operand(at));
      }
      if (node.is(Operation.RESULT)) {
        outputs.put(node.operand(0), List.of());
      }
    } else {
      Selection.Instruction tree = patternFor(node);
      node.select(tree);
      addInputs(tree, needed);
      if (node.carrySource() != null) {
        needed.add(node.carrySource());
      }
    }
  }

  private static void addInputs(Selection.Instruction tree, List<GraphNode> needed) {
    List<Selection> inputs = tree.inputs();
    for (int at = 0; at < inputs.size(); at++) {
      Selection input = inputs.get(at);
      if (input instanceof GraphNode node) {
        needed.add(node);
      } else if (input instanceof Selection.Instruction nested) {
        addInputs(nested, needed);
      }
    }
  }

  private Selection.Instruction patternFor(GraphNode node) {
    if (selector.select(node) instanceof Selection.Instruction instruction) {
      if (!node.is(Operation.INLINE_ASM)) {
        return instruction;
      }
      // The pattern names only the text; the rest are the instruction's variable_ops.
      List<Selection> inputs = new ArrayList<>(instruction.inputs());
      inputs.addAll(node.operands().subList(1, node.operandCount()));
      inputs.add(new Selection.Fixed(new Implicit.UpdatesInputs()));
      return new Selection.Instruction(instruction.opcode(), inputs);
    }
    throw new IrException(
        position,
        "the target has no pattern for "
            + (node.is(Operation.CONSTANT)
                ? "the " + node.type() + " constant " + node.number()
                : node));
  }

  private void emit(GraphNode node) {
    position = node.position();
    writer.setPosition(position);
    if (node.selection() instanceof Selection.Instruction instruction) {
      emit(node, instruction);

    } else if (node.detail() instanceof Detail.Statement statement) {
      AssemblyWriter.write(writer, statement);
    } else if (node.detail() instanceof Detail.Index index) {
      List<MachineOperand> results = outputs.getOrDefault(node.operand(0), List.of());
      if (index.value() >= results.size()) {
        throw new IrException(position, node.operand(0) + " has fewer results than are used");
      }
      writer.copy(writer.registerOf(node), results.get(index.value()));
    } else if (node.is(Operation.READ_VARIABLE)) {
      writer.copy(writer.registerOf(node), writer.registerOf(node.variable()));
    } else {
      writer.assign(writer.registerOf(node.variable()), node.operand(0));
      Optional<Register> fixed = node.variable().register();
      if (fixed.isPresent()) {
        passed.add(fixed.get());
      }
    }
  }

  private void emit(GraphNode node, Selection.Instruction instruction) {
    List<MachineOperand> trailing = node.carried();
    if (!passed.isEmpty() && has(instruction.opcode(), InstructionFlag.IS_CALL)) {
      trailing = new ArrayList<>(trailing);
      trailing.add(new Implicit.Reads(Set.copyOf(passed)));
      passed.clear();
    }
    List<MachineOperand> operands =
        writer.emit(
            instruction,
            node.hasType(ValueType.OTHER) ? null : writer.registerOf(node),
            trailing,
            MemoryUses.of(node));
    if (!outputs.isEmpty()
        && outputs.containsKey(node)
        && !(instruction.opcode() instanceof StandardOpcode)) {
      outputs.put(
          node, operands.subList(0, instructions.describe(instruction.opcode()).outputCount()));
    }
  }

  /** Takes the first arm, and skips the second if the condition holds. */
  private void emitBranching(List<GraphNode> selects, GraphNode branch) {
    position = selects.get(0).position();
    writer.setPosition(position);
    MachineBlock first = output.get(output.size() - 1);
    selects.forEach(each -> writer.assign(writer.registerOf(each), each.operand(1)));
    emit(branch);
    MachineBlock second = start("");
    selects.forEach(each -> writer.assign(writer.registerOf(each), each.operand(2)));
    MachineBlock join = start(branch.operand(1).name());
    Collections.addAll(first.successors(), second, join);
    second.successors().add(join);
  }

  private MachineBlock start(String label) {
    MachineBlock block = new MachineBlock(label);
    output.add(block);
    writer.moveTo(block);
    return block;
  }

  private boolean has(Opcode opcode, InstructionFlag flag) {
    return !(opcode instanceof StandardOpcode) && instructions.describe(opcode).has(flag);
  }
}
