package dev.jtblgen.codegen.internal.flags;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.machine.FlagTable.Code;
import dev.jtblgen.mc.machine.FlagTable.Comparison;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Covers a branch, a select or a value on a {@code setcc} with two of the target's patterns: one
 * for a comparison, and one for a reader of a condition code. The legalizer cannot tell the pair
 * from a single pattern. Immutable.
 */
final class FlagSelector implements InstructionSelector {
  /** Deeper than the pattern of any comparison. */
  private static final int DEEPEST_FOLD = 6;

  private record Choice(Comparison comparison, Code code, List<Selection> words, int cost) {}

  private final Flags flags;
  private final InstructionSelector patterns;
  private final InstructionEffects effects;

  /** Says, by its position, whether an operation must be compiled without a carry chain. */
  private final Predicate<Position> isUnchained;

  FlagSelector(
      Flags flags,
      InstructionSelector patterns,
      InstructionEffects effects,
      Predicate<Position> isUnchained) {
    this.flags = flags;
    this.patterns = patterns;
    this.effects = effects;
    this.isUnchained = isUnchained;
  }

  Flags flags() {
    return flags;
  }

  @Override
  public @Nullable Selection select(Node node) {
    GraphNode root = (GraphNode) node;
    if (root.isLink()) {
      return link(root);
    }
    boolean isUser = root.is(Operation.BRCOND) || root.is(Operation.SELECT);
    GraphNode setcc = isUser ? root.operand(0) : root;
    if (!setcc.is(Operation.SETCC) || (isUser && !setcc.canFoldInto(root))) {
      return patterns.select(root);
    }
    // A pattern that both compares and branches, as a branch on a bit does, is assumed to be
    // better.
    Selection own = WideOperands.areIn(setcc) ? null : patterns.select(root);
    if (own != null && !(isUser && needs(own, setcc))) {
      return own;
    }
    Selection pair = pair(root, setcc);
    return pair != null ? pair : own;
  }

  private @Nullable Selection link(GraphNode node) {
    GraphNode head = node;
    while (head.carrySource() != null) {
      head = requireNonNull(head.carrySource());
    }
    if (isUnchained.test(head.position())
        || !(patterns.select(node) instanceof Selection.Instruction tree)) {
      return null;
    }
    long takes = node.carrySource() == null ? 0 : effects.flagsRead(tree.opcode());
    return plus(tree, new Selection.Fixed(new Mark.Link(head, head.position(), takes, true)));
  }

  private @Nullable Selection pair(GraphNode root, GraphNode setcc) {
    boolean isWide = WideOperands.areIn(setcc);
    if (isWide
        && (!WideOperands.haveWords(setcc) || isUnchained.test(WideOperands.sourceOf(setcc)))) {
      return null;
    }
    ValueType type = setcc.operand(0).type();
    Choice best = null;
    for (Comparison each : effects.table().comparisons()) {
      Code code = FlagQuery.codeFor(each, setcc.operand(2).condition(), type);
      if (code == null || each.first().isPresent() != isWide) {
        continue;
      }
      List<Selection> words = isWide ? chain(each, root, setcc) : single(each, root, setcc);
      if (!words.isEmpty() && readerTree(root, code) != null) {
        int cost = costOf(words, setcc.operand(0));
        best = best == null || cost < best.cost() ? new Choice(each, code, words, cost) : best;
      }
    }
    if (best == null) {
      return null;
    }
    Selection.Instruction tree = requireNonNull(readerTree(root, best.code()));
    Selection.Instruction reader = readerIn(tree);
    FlagTest test =
        new FlagTest(
            effects,
            setcc,
            best.comparison(),
            best.code(),
            reader,
            other -> otherReader(root, tree, other),
            isWide ? Optional.empty() : compared(best, setcc),
            foldsLoad(new Selection.Instruction(tree.opcode(), best.words()), setcc, DEEPEST_FOLD));
    return replacing(tree, reader, plus(reader, new Selection.Instruction(test, best.words())));
  }

  private List<Selection> single(Comparison comparison, GraphNode root, GraphNode setcc) {
    Selection tree = compare(comparison.name(), root, setcc.operand(0), setcc.operand(1));
    return tree == null ? List.of() : List.of(tree);
  }

  private List<Selection> chain(Comparison comparison, GraphNode root, GraphNode setcc) {
    List<GraphNode> left = WideOperands.words(setcc, 0);
    List<GraphNode> right = WideOperands.words(setcc, 1);
    List<Selection> links = new ArrayList<>();
    for (int at = 0; at < left.size(); at++) {
      String name = at == 0 ? comparison.first().orElseThrow() : comparison.name();
      Selection link = compare(name, root, left.get(at), right.get(at));
      if (link == null
          || Stream.of(left.get(at), right.get(at))
              .anyMatch(word -> word.isNumber() && patterns.select(word) == null)) {
        return List.of();
      }
      links.add(link);
    }
    return links;
  }

  private @Nullable Selection compare(
      String comparison, GraphNode root, GraphNode left, GraphNode right) {
    Detail name = new Detail.Name(comparison, false);
    return patterns.select(
        new GraphNode(Operation.NAMED, ValueType.OTHER, name, left, right).placedLike(root));
  }

  /** What does the work of {@code root} on a condition code. */
  private Selection.@Nullable Instruction readerTree(GraphNode root, Code code) {
    GraphNode test =
        new GraphNode(Operation.NAMED, ValueType.I1, new Detail.Name(code.name(), false))
            .placedLike(root);
    List<GraphNode> operands = new ArrayList<>(List.of(test));
    Operation operation = Operation.ZERO_EXTEND;
    if (!root.is(Operation.SETCC)) {
      operation = root.operation();
      operands.addAll(root.operands().subList(1, root.operandCount()));
    }
    GraphNode user = new GraphNode(operation, root.type(), Detail.NONE, operands).placedLike(test);
    return patterns.select(user) instanceof Selection.Instruction tree && !needs(tree, test)
        ? tree
        : null;
  }

  /** The reader for another code, if the instructions around it would stay the same. */
  private Selection.@Nullable Instruction otherReader(
      GraphNode root, Selection.Instruction tree, Code code) {
    Selection.Instruction other = readerTree(root, code);
    return other != null && replacing(other, readerIn(other), readerIn(tree)).equals(tree)
        ? readerIn(other)
        : null;
  }

  /** The generator has checked that there is one instruction, or one that uses flags. */
  private Selection.Instruction readerIn(Selection.Instruction tree) {
    List<Selection.Instruction> all = instructionsIn(tree);
    return all.stream()
        .filter(each -> effects.flagsRead(each.opcode()) != 0)
        .findFirst()
        .orElse(all.get(0));
  }

  private static List<Selection.Instruction> instructionsIn(Selection tree) {
    List<Selection.Instruction> all = new ArrayList<>();
    if (tree instanceof Selection.Instruction instruction) {
      if (!(instruction.opcode() instanceof StandardOpcode)) {
        all.add(instruction);
      }
      instruction.inputs().forEach(each -> all.addAll(instructionsIn(each)));
    }
    return all;
  }

  /**
   * The cost of a comparison, counting two for each instruction and each constant in a register.
   * Folding the left operand saves an instruction if nothing else needs that value, and otherwise
   * only keeps more registers live.
   */
  private int costOf(List<Selection> words, GraphNode left) {
    int cost = 0;
    for (Selection word : words) {
      for (Selection.Instruction each : instructionsIn(word)) {
        cost += effects.onlyCompares(each.opcode()) ? 2 : 3;
      }
      cost += 2 * constantsInRegisters(word);
    }
    boolean isFolded = words.size() == 1 && !left.isLeaf() && !needs(words.get(0), left);
    return cost + (!isFolded ? 0 : left.hasOneUse() ? -2 : 1);
  }

  /** Whether the pattern for a node puts none of its constants in a register. */
  boolean isImmediate(GraphNode node) {
    Selection tree = patterns.select(node);
    return tree != null && constantsInRegisters(tree) == 0;
  }

  private int constantsInRegisters(Selection tree) {
    int count = 0;
    for (Selection.Instruction each : instructionsIn(tree)) {
      for (int at = 0; at < each.inputs().size(); at++) {
        if (each.inputs().get(at) instanceof GraphNode node
            && node.isLeaf()
            && takesRegister(each, at)) {
          count++;
        }
      }
    }
    return count;
  }

  private boolean takesRegister(Selection.Instruction tree, int input) {
    InstructionDescriptor descriptor = effects.instructions().describe(tree.opcode());
    int index = descriptor.outputCount() + input;
    return index < descriptor.operands().size()
        && descriptor.operands().get(index).type() instanceof OperandType.InRegister;
  }

  private Optional<FlagTable.Setting> compared(Choice choice, GraphNode setcc) {
    Selection.Instruction tree = (Selection.Instruction) choice.words().get(0);
    Step.Source left = sourceOf(setcc.operand(0), tree);
    Step.Source right = sourceOf(setcc.operand(1), tree);
    return left == null || right == null
        ? Optional.empty()
        : Optional.of(
            new FlagTable.Setting(choice.comparison(), setcc.operand(0).type(), left, right));
  }

  private Step.@Nullable Source sourceOf(GraphNode value, Selection.Instruction tree) {
    if (value.isNumber()) {
      return value.type().bits() <= Long.SIZE ? new Step.Fixed(value.asOperand()) : null;
    }
    int input = tree.inputs().indexOf(value);
    return input < 0
        ? null
        : Step.operand(effects.instructions().describe(tree.opcode()).outputCount() + input);
  }

  private static boolean foldsLoad(Selection tree, GraphNode node, int depth) {
    return !node.isLeaf()
        && !needs(tree, node)
        && (depth == 0
            || !node.isPure()
            || node.operands().stream().anyMatch(each -> foldsLoad(tree, each, depth - 1)));
  }

  private static boolean needs(Selection tree, GraphNode node) {
    return node.equals(tree)
        || (tree instanceof Selection.Instruction instruction
            && instruction.inputs().stream().anyMatch(each -> needs(each, node)));
  }

  private static Selection.Instruction plus(Selection.Instruction tree, Selection input) {
    List<Selection> inputs = new ArrayList<>(tree.inputs());
    inputs.add(input);
    return new Selection.Instruction(tree.opcode(), inputs);
  }

  private static Selection replacing(Selection tree, Selection old, Selection replacement) {
    if (tree.equals(old)) {
      return replacement;
    }
    return tree instanceof Selection.Instruction instruction
        ? new Selection.Instruction(
            instruction.opcode(),
            instruction.inputs().stream().map(each -> replacing(each, old, replacement)).toList())
        : tree;
  }
}
