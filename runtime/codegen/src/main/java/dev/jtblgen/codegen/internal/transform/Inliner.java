package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which calls to inline, and in what order. */
final class Inliner {
  private static final int SMALL_PER_LEVEL = 20;
  private static final int MAX_SINGLE_CALL_SIZE = 500;

  /** Besides its arguments: the call, its result, and the return that a copy does not need. */
  private static final int SIZE_OF_A_CALL = 3;

  private static final int MAX_CALLER_SIZE = 50_000;

  /** From the bottom up, a chain of calls is copied again at each link, so chains are cut. */
  private static final int MAX_DEPTH = 16;

  private final IrModule module;
  private final DataLayout layout;

  /** Whether a callee has a call that must stay a tail call, which it would not after inlining. */
  private final Map<IrFunction, Boolean> hasMustTail = new HashMap<>();

  private final int level;
  private final InliningPolicy policy;
  private final Budget budget;
  private final Map<IrFunction, Long> costs = new HashMap<>();

  /** How many levels of calls have been inlined into each function. */
  private final Map<IrFunction, Integer> depths = new HashMap<>();

  private final Set<IrFunction> finished = new HashSet<>();
  private final Map<IrFunction, Integer> sizes = new HashMap<>();

  /** The functions that have dynamic allocas. {@link #size} adds to this set. */
  private final Set<IrFunction> growStack = new HashSet<>();

  private final Map<IrFunction, Set<BasicBlock>> loopBlocks = new HashMap<>();

  /**
   * Functions with one call, whose own calls are inlined only once they are in their caller. From
   * the bottom up, a chain of them would be copied again at every link.
   */
  private final Set<IrFunction> deferred = new HashSet<>();

  private long callerSize;

  /** The cost of the copies that are chosen for the present caller, and not yet made. */
  private long promised;

  Inliner(IrModule module, DataLayout layout, int level, InliningPolicy policy, Budget budget) {
    this.budget = budget;
    this.module = module;
    this.layout = layout;
    this.level = level;
    this.policy = policy;
  }

  /**
   * To be called in the order of {@link CallGraph#calleesFirst}. Returns whether anything was
   * inlined.
   */
  boolean inlineInto(IrFunction caller) {
    List<Instruction> calls = CallGraph.calls(caller.instructions(Opcode.CALL));
    callerSize = calls.isEmpty() ? 0 : caller.instructions().size();
    promised = 0;
    // A stack, so that the last call goes first and splitting a block moves each instruction once.
    Deque<Instruction> chosen = new ArrayDeque<>();
    choose(calls, chosen);
    finished.add(caller);
    if (!chosen.isEmpty() && isSureToMove(caller)) {
      deferred.add(caller);
      return false;
    }
    boolean changed = !chosen.isEmpty();
    if (changed) {
      // Simplification may have left an alloca after a call in the entry block. Splitting the block
      // there would make the alloca dynamic, which growStack might not record.
      Allocas.gather(caller);
    }
    CallExpansion expansion = new CallExpansion(module, caller, layout, level > 0);
    while (!chosen.isEmpty()) {
      IrFunction callee = requireNonNull(chosen.element().calledFunction());
      boolean unfinished = deferred.contains(callee);
      depths.merge(caller, depths.getOrDefault(callee, 0) + 1, Math::max);
      // The only call takes the body's place, and adds no code.
      if (!unfinished && !hasOneCall(callee)) {
        budget.spend(cost(callee), chosen.element().position());
      }
      List<Instruction> copied = expansion.expand(chosen.pop());
      if (unfinished) {
        choose(CallGraph.calls(copied), chosen);
      }
      // Loops are outlined before inlining, when it is not yet known where a callee's code goes.
      if (MemoryLoopOutlining.keepsItsLoops(caller)) {
        for (Instruction each : copied) {
          if (MemoryLoopOutlining.callsOutlinedLoop(each)) {
            chosen.push(each);
          }
        }
      }
    }
    return changed;
  }

  private void choose(List<Instruction> calls, Deque<Instruction> chosen) {
    for (Instruction call : calls) {
      if (call.hasAttribute(InliningPolicy.KEEP_CALL)) {
        continue;
      }
      IrFunction callee = requireNonNull(call.calledFunction());
      String obstacle = obstacle(call, callee);
      if (obstacle != null && policy == InliningPolicy.EVERYTHING) {
        throw new IrException(
            call.position(), "every call must be inlined on this target, but " + obstacle);
      }
      if (obstacle == null && isWanted(call, callee)) {
        chosen.push(call);
        callerSize += size(callee);
      }
    }
  }

  /** Whether a function has one call, which must be inlined and can be. */
  private boolean isSureToMove(IrFunction function) {
    if (!function.linkage().isDiscardable() || !hasOneUse(function)) {
      return false;
    }
    Instruction call = function.uses().get(0).user();
    // Brings growStack up to date, for isForced.
    size(function);
    return policy == InliningPolicy.EVERYTHING
        || (isForced(call, function)
            && obstacle(call, function) == null
            && !finished.contains(call.block().function()));
  }

  private static boolean hasOneCall(IrFunction function) {
    return function.linkage().isLocal() && hasOneUse(function);
  }

  private static boolean hasOneUse(IrFunction function) {
    if (function.convention().isKernel() || function.useCount() != 1) {
      return false;
    }
    Use use = function.uses().get(0);
    return use.user().isCall()
        && use.index() == 0
        && !use.user().hasAttribute(InliningPolicy.KEEP_CALL);
  }

  private @Nullable String obstacle(Instruction call, IrFunction callee) {
    if (!finished.contains(callee)) {
      return "this call of '" + callee + "' is recursive";
    }
    if (callee.signature().variadic()) {
      return "'" + callee + "' takes a variable number of arguments";
    }
    if (!callee.signature().equals(call.signature())) {
      return "'"
          + callee
          + "' has type '"
          + callee.signature()
          + "', not '"
          + call.signature()
          + "'";
    }
    return hasMustTail.computeIfAbsent(callee, Inliner::containsMustTail)
        ? "'" + callee + "' has a musttail call"
        : null;
  }

  private static boolean containsMustTail(IrFunction function) {
    return function.instructions(Opcode.CALL).stream().anyMatch(each -> each.has(Flag.MUSTTAIL));
  }

  private boolean isWanted(Instruction call, IrFunction callee) {
    if (policy == InliningPolicy.EVERYTHING) {
      return true;
    }
    int size = size(callee);
    if (isForced(call, callee)) {
      return true;
    }
    boolean onlyCall = hasOneCall(callee);
    return policy != InliningPolicy.ALWAYS_INLINE_ONLY
        && level > 0
        && !call.hasAttribute("noinline")
        && !growStack.contains(callee)
        && depths.getOrDefault(callee, 0) < MAX_DEPTH
        && !callee.linkage().isInterposable()
        && callerSize < MAX_CALLER_SIZE
        && size <= (onlyCall ? MAX_SINGLE_CALL_SIZE : SMALL_PER_LEVEL * level)
        && (onlyCall || (isWorthACopy(call, size) && canSpare(callee)));
  }

  private boolean isWorthACopy(Instruction call, int size) {
    IrFunction caller = call.block().function();
    if (size <= call.arguments().size() + SIZE_OF_A_CALL) {
      return true;
    }
    return !caller.isOptimizedForSize()
        && (policy != InliningPolicy.INTO_LOOPS
            || loopBlocks.computeIfAbsent(caller, Inliner::blocksInLoops).contains(call.block()));
  }

  /** The blocks that a back edge spans, in an order in which a loop's header comes first. */
  private static Set<BasicBlock> blocksInLoops(IrFunction function) {
    ControlFlow flow = ControlFlow.of(function);
    int[][] successors = flow.successorNumbers();
    Set<BasicBlock> found = new HashSet<>();
    int header = Integer.MAX_VALUE;
    for (int block = successors.length - 1; block >= 0; block--) {
      for (int successor : successors[block]) {
        header = Math.min(header, successor);
      }
      if (header <= block) {
        found.add(flow.reversePostOrder().get(block));
      }
    }
    return found;
  }

  private boolean isForced(Instruction call, IrFunction callee) {
    return call.hasAttribute("alwaysinline")
        && !call.hasAttribute("noinline")
        && !growStack.contains(callee);
  }

  /** Reserves the cost of a copy, since the budget is charged only after all calls are chosen. */
  private boolean canSpare(IrFunction callee) {
    boolean fits = budget.canSpare(promised + cost(callee));
    promised += fits ? cost(callee) : 0;
    return fits;
  }

  private long cost(IrFunction callee) {
    return costs.computeIfAbsent(callee, budget::sizeOf);
  }

  /** Also notes whether the callee has allocas that only its return would free. */
  private int size(IrFunction callee) {
    Integer size = sizes.get(callee);
    if (size == null) {
      List<Instruction> instructions = callee.instructions();
      for (Instruction instruction : instructions) {
        if (instruction.is(Opcode.ALLOCA) && !Allocas.isInFrame(instruction)) {
          growStack.add(callee);
        }
      }
      size = instructions.size() - Lifetimes.markersIn(callee).size();
      sizes.put(callee, size);
    }
    return size;
  }
}
