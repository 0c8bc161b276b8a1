package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A selected node whose instruction loads or stores, and can be selected again at new addresses.
 */
final class AccessInstruction {
  /** Deeper than the load of any pattern. */
  private static final int DEEPEST_FOLD = 4;

  private final GraphNode root;
  private final List<GraphNode> accesses = new ArrayList<>();
  private final SelectedGraph graph;
  private final InstructionSelector selector;
  private final InstructionInfo instructions;

  /**
   * The changes so far, by what stands for their pointers. No pattern can look into a stand-in, and
   * its place among the inputs shows which operand has the pointer.
   */
  private final Map<GraphNode, Change> changes = new HashMap<>();

  /**
   * Replaces {@code address} by {@code (kind pointer, step)}.
   *
   * @param moved the node for the pointer after an increment; null for a plain sum
   */
  record Change(
      AccessInstruction instruction,
      GraphNode address,
      Operation kind,
      GraphNode pointer,
      GraphNode step,
      @Nullable GraphNode moved) {}

  private AccessInstruction(
      GraphNode root,
      SelectedGraph graph,
      InstructionSelector selector,
      InstructionInfo instructions) {
    this.root = root;
    this.graph = graph;
    this.selector = selector;
    this.instructions = instructions;
    findAccesses(root, 0);
  }

  /** The instructions of a block, in order, except those that fold the same load as another. */
  static List<AccessInstruction> in(
      GraphBlock block,
      SelectedGraph graph,
      InstructionSelector selector,
      InstructionInfo instructions) {
    List<AccessInstruction> found = new ArrayList<>();
    Map<GraphNode, Integer> counts = new HashMap<>();
    for (GraphNode node : block.nodes()) {
      if (node.selection() instanceof Selection.Instruction) {
        AccessInstruction next = new AccessInstruction(node, graph, selector, instructions);
        next.accesses.forEach(access -> counts.merge(access, 1, Integer::sum));
        found.add(next);
      }
    }
    found.removeIf(each -> each.accesses.stream().anyMatch(it -> counts.getOrDefault(it, 0) > 1));
    return found;
  }

  private void findAccesses(GraphNode node, int depth) {
    if (node.is(Operation.LOAD)
        || node.is(Operation.STORE)
        || (node.detail() instanceof Detail.NamedAccess named
            && named.access().resource().is(Detail.NamedAccess.MEMORY_SPACE))) {
      accesses.add(node);
    }
    for (int at = 0; at < node.operandCount() && depth < DEEPEST_FOLD; at++) {
      GraphNode operand = node.operand(at);
      if (operand.selection() == null && operand.canFoldInto(root)) {
        findAccesses(operand, depth + 1);
      }
    }
  }

  GraphNode root() {
    return root;
  }

  List<GraphNode> addresses() {
    return accesses.stream().map(AccessInstruction::addressOf).distinct().toList();
  }

  private static GraphNode addressOf(GraphNode access) {
    return access.operand(access.operandCount() - 1);
  }

  /**
   * Whether a pattern covers the node after a change, and needs no value that is not there.
   *
   * @param givers the node that is to give each moved pointer
   */
  boolean allows(Change change, Map<GraphNode, GraphNode> givers) {
    if (!addresses().contains(change.address())) {
      return false;
    }
    GraphNode standIn = GraphNode.opaque(change.pointer().type());
    GraphNode address = apply(change, standIn);
    boolean isAllowed =
        selector.select(root) instanceof Selection.Instruction tree && isUsable(tree, givers);
    replace(address, change.address());
    changes.remove(standIn);
    return isAllowed;
  }

  private boolean isUsable(Selection.Instruction tree, Map<GraphNode, GraphNode> givers) {
    for (Map.Entry<GraphNode, Change> each : changes.entrySet()) {
      Change change = each.getValue();
      if (change.moved() != null
          && (tiedOutput(tree, each.getKey()) < 0 || loadsConstant(tree, change.step()))) {
        return false;
      }
    }
    List<GraphNode> inputs = new ArrayList<>();
    forEachInput(tree, inputs::add);
    inputs.removeIf(changes::containsKey);
    for (GraphNode input : inputs) {
      GraphNode giver = givers.get(input);
      if (!graph.isAvailable(giver == null ? input : giver, root)) {
        return false;
      }
      // Most machines leave undefined an instruction that also stores the pointer that it moves.
      if (changes.values().stream()
          .anyMatch(it -> it.moved() != null && mayShareRegister(input, it.pointer()))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a constant step goes to a register, which costs as much as to add the step. */
  private boolean loadsConstant(Selection.Instruction tree, GraphNode step) {
    int at = tree.inputs().indexOf(step);
    InstructionDescriptor descriptor = instructions.describe(tree.opcode());
    return step.isNumber()
        && at >= 0
        && descriptor.operands().get(descriptor.outputCount() + at).type()
            instanceof OperandType.InRegister;
  }

  private static boolean mayShareRegister(GraphNode value, GraphNode pointer) {
    return value.equals(pointer)
        || switch (value.operation()) {
          case ANY_EXTEND, BITCAST, EXTRACT_ELEMENT, SRL, TRUNCATE ->
              mayShareRegister(value.operand(0), pointer);
          default -> false;
        };
  }

  /** Makes a change that it {@link #allows}. */
  void make(Change change) {
    apply(change, GraphNode.opaque(change.pointer().type()));
    root.select(requireNonNull(selector.select(root)));
    List<GraphNode> inputs = new ArrayList<>();
    forEachInput(withPointers(tree()), inputs::add);
    graph.setInputs(root, inputs);
  }

  /** Puts the pointers in the place of their stand-ins, once no more will change. */
  void finish() {
    changes.forEach(
        (standIn, change) -> {
          if (change.moved() != null) {
            change.moved().becomeResultOf(root, tiedOutput(tree(), standIn));
          }
        });
    root.select(withPointers(tree()));
  }

  private Selection.Instruction tree() {
    return (Selection.Instruction) requireNonNull(root.selection());
  }

  private GraphNode apply(Change change, GraphNode standIn) {
    GraphNode address = standIn;
    if (!change.step().isConstant(0)) {
      address = new GraphNode(change.kind(), standIn.type(), Detail.NONE, standIn, change.step());
      address.placeAtEndOf(root.block(), root.position());
    }
    replace(change.address(), address);
    changes.put(standIn, change);
    return address;
  }

  private void replace(GraphNode address, GraphNode other) {
    for (GraphNode access : accesses) {
      if (addressOf(access).equals(address)) {
        access.setOperand(access.operandCount() - 1, other);
      }
    }
  }

  /** The output that is tied to an input of a tree's root, or -1. */
  private int tiedOutput(Selection.Instruction tree, GraphNode input) {
    int at = tree.inputs().indexOf(input);
    if (at < 0 || tree.opcode() instanceof StandardOpcode) {
      return -1;
    }
    InstructionDescriptor descriptor = instructions.describe(tree.opcode());
    return descriptor.operands().get(descriptor.outputCount() + at).tiedTo().orElse(-1);
  }

  private Selection.Instruction withPointers(Selection.Instruction tree) {
    List<Selection> inputs = new ArrayList<>();
    for (Selection input : tree.inputs()) {
      if (input instanceof Selection.Instruction nested) {
        inputs.add(withPointers(nested));
      } else {
        Change change = input instanceof GraphNode node ? changes.get(node) : null;
        inputs.add(change == null ? input : change.pointer());
      }
    }
    return new Selection.Instruction(tree.opcode(), inputs);
  }

  private static void forEachInput(Selection.Instruction tree, Consumer<GraphNode> action) {
    for (Selection input : tree.inputs()) {
      if (input instanceof GraphNode node) {
        action.accept(node);
      } else if (input instanceof Selection.Instruction nested) {
        forEachInput(nested, action);
      }
    }
  }
}
