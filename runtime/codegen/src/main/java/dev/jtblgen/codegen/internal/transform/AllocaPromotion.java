package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns each alloca that is only loaded and stored as a whole into SSA values, with phis on the
 * iterated dominance frontier of its stores where it is live.
 */
final class AllocaPromotion {
  /** Per block. Only hundreds of nested loops go beyond it, and their frontiers are quadratic. */
  private static final int FRONTIER_BUDGET = 32;

  private record Merge(Instruction alloca, Instruction phi) {}

  private final Set<Instruction> allocas;
  private final ControlFlow flow;
  private final DominatorTree tree;
  private final int[][] successors;
  private final int[][] predecessors;
  private final List<List<Integer>> frontiers = new ArrayList<>();
  private final List<List<Merge>> merges = new ArrayList<>();

  // Sets of blocks. A block is in one if it holds the current stamp, so none is ever cleared.
  private final int[] stores;
  private final int[] liveIn;
  private final int[] merged;
  private int stamp;

  private AllocaPromotion(ControlFlow flow, Set<Instruction> allocas) {
    this.allocas = allocas;
    this.flow = flow;
    successors = flow.successorNumbers();
    predecessors = DominatorTree.reverse(successors);
    tree = DominatorTree.of(successors);
    stores = new int[successors.length];
    liveIn = new int[successors.length];
    merged = new int[successors.length];
    for (int block = 0; block < successors.length; block++) {
      frontiers.add(new ArrayList<>());
      merges.add(new ArrayList<>());
    }
  }

  /** Returns whether anything was promoted. */
  static boolean run(IrFunction function, ControlFlow flow) {
    Set<Instruction> allocas = new LinkedHashSet<>();
    for (Instruction instruction : function.instructions(Opcode.ALLOCA)) {
      if (instruction.block() == function.entry() && isPromotable(instruction)) {
        allocas.add(instruction);
      }
    }
    if (allocas.isEmpty()) {
      return false;
    }
    AllocaPromotion pass = new AllocaPromotion(flow, allocas);
    boolean hasFrontiers = pass.findFrontiers();
    Map<Instruction, List<Integer>> readFirst = pass.findBlocksThatReadFirst();
    for (Instruction alloca : allocas) {
      pass.placePhis(alloca, readFirst.getOrDefault(alloca, List.of()), hasFrontiers);
    }
    pass.rename();
    return true;
  }

  static boolean isPromotable(Instruction alloca) {
    // A large aggregate is better off in memory, and a small one is split first.
    if (!alloca.is(Opcode.ALLOCA)
        || !(alloca.operand(0) instanceof Constant.Int count && count.isOne())
        || Types.isAggregate(alloca.elementType())) {
      return false;
    }
    for (Use use : alloca.uses()) {
      Instruction user = use.user();
      if (use.index() != user.pointerIndex()
          || !user.isSimple()
          || !user.accessType().equals(alloca.elementType())) {
        return false;
      }
    }
    return true;
  }

  /** Returns false if it gave up. */
  private boolean findFrontiers() {
    long budget = (long) FRONTIER_BUDGET * predecessors.length;
    for (int join = 1; join < predecessors.length; join++) {
      for (int predecessor : predecessors[join]) {
        for (int block = predecessor; block != tree.parent(join); block = tree.parent(block)) {
          List<Integer> frontier = frontiers.get(block);
          if (!frontier.isEmpty() && frontier.get(frontier.size() - 1) == join) {
            break;
          }
          frontier.add(join);
          if (--budget < 0) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private @Nullable Instruction accessed(Instruction access) {
    return access.pointerIndex() >= 0
            && access.pointer() instanceof Instruction alloca
            && allocas.contains(alloca)
        ? alloca
        : null;
  }

  private Map<Instruction, List<Integer>> findBlocksThatReadFirst() {
    Map<Instruction, List<Integer>> readFirst = new HashMap<>();
    for (int block = 0; block < successors.length; block++) {
      Set<Instruction> seen = new HashSet<>();
      for (Instruction access : flow.reversePostOrder().get(block).instructions()) {
        Instruction alloca = accessed(access);
        if (alloca != null && seen.add(alloca) && access.is(Opcode.LOAD)) {
          readFirst.putIfAbsent(alloca, new ArrayList<>());
          requireNonNull(readFirst.get(alloca)).add(block);
        }
      }
    }
    return readFirst;
  }

  private void placePhis(Instruction alloca, List<Integer> readFirst, boolean hasFrontiers) {
    stamp++;
    Deque<Integer> work = new ArrayDeque<>();
    for (Use use : alloca.uses()) {
      int block = flow.number(use.user().block());
      if (use.user().is(Opcode.STORE) && stores[block] != stamp) {
        stores[block] = stamp;
        if (!frontiers.get(block).isEmpty()) {
          work.push(block);
        }
      }
    }
    if (!hasFrontiers) {
      // A phi at every join is also right; the needless ones fold away.
      for (int block : markLive(readFirst)) {
        if (predecessors[block].length > 1) {
          addPhi(alloca, block);
        }
      }
      return;
    }
    if (!work.isEmpty()) {
      markLive(readFirst);
    }
    while (!work.isEmpty()) {
      for (int join : frontiers.get(work.pop())) {
        if (liveIn[join] == stamp && merged[join] != stamp) {
          merged[join] = stamp;
          addPhi(alloca, join);
          work.push(join);
        }
      }
    }
  }

  private void addPhi(Instruction alloca, int join) {
    BasicBlock block = flow.reversePostOrder().get(join);
    Instruction phi = IrBuilder.before(block.first()).phi(alloca.elementType());
    phi.setName(alloca.name());
    merges.get(join).add(new Merge(alloca, phi));
  }

  /** Marks and gives the blocks at whose start the variable is live. */
  private List<Integer> markLive(List<Integer> readFirst) {
    List<Integer> live = new ArrayList<>(readFirst);
    for (int block : readFirst) {
      liveIn[block] = stamp;
    }
    for (int i = 0; i < live.size(); i++) {
      for (int predecessor : predecessors[live.get(i)]) {
        if (liveIn[predecessor] != stamp && stores[predecessor] != stamp) {
          liveIn[predecessor] = stamp;
          live.add(predecessor);
        }
      }
    }
    return live;
  }

  private void rename() {
    ScopedTable<Instruction, Value> current = new ScopedTable<>(allocas.size());
    for (int number : tree.preorder()) {
      BasicBlock block = flow.reversePostOrder().get(number);
      current.enter(tree.depth(number));
      for (Merge merge : merges.get(number)) {
        current.put(merge.alloca(), merge.phi());
      }
      for (Instruction access : block.instructions()) {
        Instruction alloca = accessed(access);
        if (alloca != null && access.is(Opcode.STORE)) {
          current.put(alloca, access.operand(0));
          access.erase();
        } else if (alloca != null) {
          access.replaceWith(valueOf(alloca, current));
        }
      }
      for (int successor : successors[number]) {
        for (Merge merge : merges.get(successor)) {
          merge.phi().addIncoming(valueOf(merge.alloca(), current), block);
        }
      }
    }
    for (Instruction alloca : allocas) {
      alloca.erase();
    }
  }

  private static Value valueOf(Instruction alloca, ScopedTable<Instruction, Value> current) {
    Value value = current.get(alloca);
    return value == null ? new Constant.Undef(alloca.elementType()) : value;
  }
}
