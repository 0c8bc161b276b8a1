package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.assembly.AssemblyStatement;
import dev.jtblgen.codegen.internal.flow.BlockFrequencies;
import dev.jtblgen.codegen.internal.flow.BlockGraph;
import dev.jtblgen.codegen.internal.layout.Jumps;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.internal.analysis.DominatorTree;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the prologue down to a block that dominates every call and every use of the stack, so that
 * the paths that return before it make no frame. A short block that returns for both kinds of path
 * is copied. The epilogues stay at the returns.
 */
final class ShrinkWrapping {
  /** The most instructions in a copied block. */
  private static final int LONGEST_COPY = 6;

  private static final int MOST_COPIES = 2;

  /** The most instructions that may run before the prologue, which bounds the search. */
  private static final int LONGEST_START = 200;

  /** How many dominators are tried. */
  private static final int TRIES = 8;

  /** A way to divide the function, which changes nothing until it is applied. */
  final class Plan {
    private final MachineBlock start;
    private final List<MachineBlock> before;
    private final Set<MachineBlock> copied;
    private final CalleeSavedRenaming standIns;
    private final List<MachineInstruction> moves = new ArrayList<>();
    private final BitSet live = new BitSet();

    private Plan(
        MachineBlock start,
        List<MachineBlock> before,
        Set<MachineBlock> copied,
        CalleeSavedRenaming standIns) {
      this.start = start;
      this.before = before;
      this.copied = copied;
      this.standIns = standIns;
    }

    /** The block that starts with the prologue. */
    MachineBlock start() {
      return start;
    }

    /** What the prologue must leave alone. */
    BitSet live() {
      return live;
    }

    /** Returns the blocks that run with no frame. */
    Set<MachineBlock> apply() {
      Set<MachineBlock> frameless = new HashSet<>(before);
      for (MachineBlock block : before) {
        List<MachineInstruction> code = standIns.applyTo(block.instructions());
        block.instructions().clear();
        block.instructions().addAll(code);
      }
      for (MachineBlock exit : copied) {
        frameless.add(redirect(before, exit, standIns.applyTo(exit.instructions())));
      }
      start.instructions().addAll(0, moves);
      return frameless;
    }
  }

  private final MachineFunction function;
  private final List<MachineBlock> blocks;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final Cells cells;
  private final List<Register> saved;
  private final BitSet free;
  private final BitSet cellsOfFrame;
  private @Nullable LiveCells liveCells;

  /**
   * @param ofFrame the stack pointer, the link register, and those that the frame takes
   * @param free those that need no saving
   */
  ShrinkWrapping(
      MachineFunction function,
      List<Register> ofFrame,
      List<Register> saved,
      BitSet free,
      RegisterRoles roles,
      Snippets snippets) {
    this.function = function;
    this.blocks = function.blocks();
    this.roles = roles;
    this.snippets = snippets;
    this.cells = snippets.cells();
    this.cellsOfFrame = cells.changedWith(ofFrame);
    this.saved = saved;
    this.free = Cells.without(free, cells.of(ofFrame));
  }

  /**
   * @param frameCost the instructions of the prologue and of an epilogue
   */
  Optional<Plan> find(int frameCost) {
    if (blocks.size() < 3 || frameCost == 0 || needsFrame(blocks.get(0))) {
      return Optional.empty();
    }
    int[][] successors = BlockGraph.successorNumbers(blocks);
    if (reachedFrom(blocks.get(0)).size() < blocks.size()) {
      return Optional.empty();
    }
    DominatorTree tree = DominatorTree.of(successors);
    int common = -1;
    for (int at = 0; at < blocks.size() && common != 0; at++) {
      if ((common < 0 || !tree.dominates(common, at)) && needsFrame(blocks.get(at))) {
        common = common < 0 ? at : common;
        while (!tree.dominates(common, at)) {
          common = tree.parent(common);
        }
      }
    }
    for (int tries = 0; common > 0 && tries < TRIES; tries++, common = tree.parent(common)) {
      Optional<Plan> plan = planAt(common, frameCost);
      if (plan.isPresent()) {
        return plan;
      }
    }
    return Optional.empty();
  }

  private static Set<MachineBlock> reachedFrom(MachineBlock start) {
    Set<MachineBlock> reached = new HashSet<>(Set.of(start));
    for (Deque<MachineBlock> pending = new ArrayDeque<>(reached); !pending.isEmpty(); ) {
      for (MachineBlock next : pending.pop().successors()) {
        if (reached.add(next)) {
          pending.push(next);
        }
      }
    }
    return reached;
  }

  private Optional<Plan> planAt(int index, int frameCost) {
    MachineBlock start = blocks.get(index);
    Set<MachineBlock> framed = reachedFrom(start);
    List<MachineBlock> before = blocks.stream().filter(it -> !framed.contains(it)).toList();
    Set<MachineBlock> copied = new LinkedHashSet<>();
    before.forEach(it -> it.successors().stream().filter(framed::contains).forEach(copied::add));
    copied.remove(start);
    if (framed.stream().anyMatch(it -> it.successors().contains(start))
        || before.stream().mapToInt(it -> it.instructions().size() + 1).sum() > LONGEST_START
        || copied.size() > MOST_COPIES
        || !copied.stream().allMatch(this::isCopyable)
        || !before.stream()
            .allMatch(it -> copied.stream().allMatch(exit -> canRedirect(it, exit)))) {
      return Optional.empty();
    }
    LiveCells live = liveCells == null ? new LiveCells(blocks, cells) : liveCells;
    liveCells = live;
    CalleeSavedRenaming standIns =
        new CalleeSavedRenaming(
            Stream.concat(before.stream(), copied.stream()).toList(), live, roles, snippets);
    if (!standIns.choose(saved, free, live.before(blocks.get(0)))) {
      return Optional.empty();
    }
    Plan plan = new Plan(start, before, copied, standIns);
    plan.live.or(live.before(start));
    for (Map.Entry<Register, Register> each : standIns.chosen().entrySet()) {
      if (cells.touches(each.getKey(), live.before(start))) {
        Optional<List<MachineInstruction>> move =
            snippets.add(each.getKey(), each.getValue(), 0, List.of());
        if (move.isEmpty() || cells.writtenBy(move.get()).intersects(free)) {
          return Optional.empty();
        }
        plan.moves.addAll(move.get());
        plan.live.or(cells.of(each.getValue()));
      }
    }
    return pays(plan, BlockFrequencies.of(blocks)[index], frameCost)
        ? Optional.of(plan)
        : Optional.empty();
  }

  private boolean pays(Plan plan, double framed, int frameCost) {
    int added = plan.moves.size();
    for (MachineBlock block : plan.before) {
      added -= block.instructions().size() - plan.standIns.applyTo(block.instructions()).size();
    }
    if (function.source().isOptimizedForSize()) {
      return added <= 0 && plan.copied.isEmpty();
    }
    // An early return often handles a rare case, so the estimated frequency needs a wide margin.
    return (1 - framed) * frameCost > 4 * framed * Math.max(added, 0) + 0.1;
  }

  private boolean isCopyable(MachineBlock exit) {
    return exit.successors().isEmpty()
        && exit.instructions().size() <= LONGEST_COPY
        && !needsFrame(exit)
        && exit.instructions().stream()
            .map(this::describe)
            .noneMatch(it -> it.has(InstructionFlag.IS_NOT_DUPLICABLE));
  }

  /** The edges of an indirect jump cannot move, and an address that is taken must stay. */
  private boolean canRedirect(MachineBlock from, MachineBlock exit) {
    boolean isNamed = false;
    boolean isFixed = false;
    for (MachineInstruction each : from.instructions()) {
      boolean names = exit.label().equals(Jumps.targetOf(each));
      if (describe(each).has(InstructionFlag.IS_INDIRECT_BRANCH)
          || (names && !describe(each).has(InstructionFlag.IS_BRANCH))) {
        isFixed = true;
      }
      isNamed |= names;
    }
    return from.successors().contains(exit)
        ? !isFixed && (isNamed || blocks.indexOf(from) + 1 == blocks.indexOf(exit))
        : !isNamed;
  }

  /** Gives some blocks a copy of an exit for themselves. */
  private MachineBlock redirect(
      List<MachineBlock> sources, MachineBlock exit, List<MachineInstruction> code) {
    MachineBlock copy = new MachineBlock(exit.label().isEmpty() ? "" : exit.label() + "_early");
    copy.instructions().addAll(code);
    for (MachineBlock from : sources) {
      from.instructions()
          .replaceAll(
              it ->
                  exit.label().equals(Jumps.targetOf(it))
                      ? Jumps.retargeted(it, copy.label())
                      : it);
      from.successors().replaceAll(each -> each.equals(exit) ? copy : each);
    }
    int place = blocks.indexOf(exit);
    blocks.add(blocks.get(place - 1).successors().contains(copy) ? place : blocks.size(), copy);
    return copy;
  }

  private boolean needsFrame(MachineBlock block) {
    for (MachineInstruction each : block.instructions()) {
      if (!describe(each).has(InstructionFlag.IS_RETURN) && needsFrame(each)) {
        return true;
      }
    }
    return false;
  }

  private boolean needsFrame(MachineInstruction instruction) {
    if (instruction.opcode() instanceof AssemblyStatement
        || describe(instruction).has(InstructionFlag.IS_CALL)
        || cells.readBy(instruction).intersects(cellsOfFrame)
        || cells.definedBy(instruction).intersects(cellsOfFrame)) {
      return true;
    }
    Optional<List<MachineInstruction>> steps = snippets.instructions().steps(instruction);
    return steps.isPresent() && steps.get().stream().anyMatch(this::needsFrame);
  }

  private InstructionDescriptor describe(MachineInstruction instruction) {
    return snippets.instructions().describe(instruction.opcode());
  }
}
