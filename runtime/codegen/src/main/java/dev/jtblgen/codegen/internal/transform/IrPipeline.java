package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.transform.DeadGlobals;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a verified module for instruction selection, in place.
 *
 * <p>At every level the result has no unreachable block, switch, call of memcpy, memmove or memset,
 * optimization hint, constant expression as an operand, or unused internal global. Exceptions are
 * refused, and so are computed jumps that the back end has not prepared. From level 1 it is also
 * optimized, {@code optnone} or not.
 */
public final class IrPipeline {
  /** Sees the module after each stage, for {@code --print-after}. */
  public interface Observer {
    void after(String stage, IrModule module);
  }

  /** The attribute of a function whose {@code indirectbr}s the back end has prepared. */
  public static final String JUMPS_TO_ADDRESSES = "jtblgen-jumps-to-addresses";

  private static final String SIMPLIFY = "simplify";
  private static final String INLINE = "inline";
  private static final String LOWER = "lower";

  /** The names that an observer is given, in order. */
  public static final List<String> STAGES = List.of(SIMPLIFY, INLINE, LOWER);

  /** Each round can make an indirect call direct, which only the next can inline. */
  private static final int MAX_INLINING_ROUNDS = 8;

  private static final int MAX_CLEAN_UP_ROUNDS = 4;

  private final DataLayout layout;
  private final int level;
  private final InliningPolicy policy;
  private int widestUnaligned = 1;
  private int word = 1;
  private @Nullable SwitchTarget switchTarget;
  private Workers workers = Workers.NONE;

  public IrPipeline(DataLayout layout, int level, InliningPolicy policy) {
    this.layout = layout;
    this.level = level;
    this.policy = policy;
  }

  /** Lets copies and fills move so many bytes at once, whatever their alignment. */
  public IrPipeline withUnalignedAccess(int bytes) {
    widestUnaligned = bytes;
    return this;
  }

  /** Lets a long copy or fill test its addresses, and move so many bytes at once if it can. */
  public IrPipeline withWordCopies(int bytes) {
    word = bytes;
    return this;
  }

  /** With no target, switches become comparisons alone. */
  public IrPipeline withSwitchesFor(@Nullable SwitchTarget target) {
    switchTarget = target;
    return this;
  }

  /** Shares the work on single functions among threads. */
  public IrPipeline withWorkers(Workers threads) {
    workers = threads;
    return this;
  }

  public void run(IrModule module) {
    run(module, new Budget(module, layout, Long.SIZE, workers), null);
  }

  public void run(IrModule module, Budget budget, @Nullable Observer observer) {
    DeadGlobals.remove(module);
    // One function at a time, while it is in the processor's cache.
    workers.forEachDefinition(
        module,
        function -> {
          prepare(function, level > 0);
          cleanUp(function);
          budget.measure(function);
        });
    report(observer, SIMPLIFY, module);
    inline(module, budget);
    report(observer, INLINE, module);
    lower(module, budget);
    DeadGlobals.remove(module);
    report(observer, LOWER, module);
    budget.check(module);
  }

  private void lower(IrModule module, Budget budget) {
    Set<IrFunction> lowered = ConcurrentHashMap.newKeySet();
    workers.forEachDefinition(
        module,
        function -> {
          if (StackColoring.run(function, layout)) {
            lowered.add(function);
          }
        });
    // These passes add globals, whose order and names must not depend on threads.
    for (IrFunction function : module.definitions()) {
      boolean changed =
          MemoryIntrinsics.lower(function, layout, module.triple(), widestUnaligned, word);
      changed |= Switches.lower(function, layout, switchTarget);
      if (changed) {
        lowered.add(function);
      }
    }
    workers.forEachDefinition(
        module,
        function -> {
          boolean changed = lowered.contains(function);
          if (changed) {
            UnreachableBlocks.remove(function);
            cleanUp(function);
          }
          // Loads from constant tables may have brought new ones.
          if (ConstantExpressions.lower(function) || changed) {
            budget.measure(function);
          }
        });
  }

  /** Optimizes one function, before or after {@link #run}, and leaves the others as they are. */
  public void optimize(IrFunction function) {
    prepare(function, false);
    cleanUp(function);
    ConstantExpressions.lower(function);
  }

  private void prepare(IrFunction function, boolean keepsLifetimes) {
    UnreachableBlocks.remove(function);
    refuseUnsupported(function);
    Hints.remove(function);
    ConstantExpressions.lower(function);
    Allocas.gather(function);
    Lifetimes.normalize(function, layout, keepsLifetimes);
  }

  /** Optimizes a function that has no unreachable blocks; at level 0 it does nothing. */
  private void cleanUp(IrFunction function) {
    if (level == 0) {
      return;
    }
    ControlFlow flow = ControlFlow.of(function);
    for (int round = 0; round < MAX_CLEAN_UP_ROUNDS; round++) {
      boolean changed = ScalarReplacement.run(function, layout);
      changed |= AllocaPromotion.run(function, flow);
      boolean simplified = Simplifier.run(flow, layout);
      if (ControlFlowSimplifier.run(function, flow)) {
        changed = true;
        flow = ControlFlow.of(function);
      }
      // The two passes below have run once, and only a change gives them more to do.
      if (round > 0 && !changed && !simplified) {
        break;
      }
      changed |= CommonSubexpressions.remove(flow);
      DeadCode.remove(function);
      if (!changed) {
        break;
      }
    }
  }

  private void inline(IrModule module, Budget budget) {
    int rounds = policy == InliningPolicy.EVERYTHING ? MAX_INLINING_ROUNDS : 1;
    boolean changed = true;
    for (int round = 0; changed && round < rounds; round++) {
      changed = false;
      budget.check(module);
      Inliner inliner = new Inliner(module, layout, level, policy, budget);
      for (IrFunction function : CallGraph.calleesFirst(module.functions())) {
        if (inliner.inlineInto(function)) {
          UnreachableBlocks.remove(function);
          cleanUp(function);
          budget.measure(function);
          changed = true;
        }
      }
      if (changed) {
        DeadGlobals.remove(module);
      }
    }
  }

  private static void refuseUnsupported(IrFunction function) {
    List<Instruction> found =
        function.instructions(
            Opcode.CALLBR, Opcode.INDIRECTBR, Opcode.INVOKE, Opcode.LANDINGPAD, Opcode.RESUME);
    // A back end that jumps to addresses has marked each such function.
    found.removeIf(each -> each.is(Opcode.INDIRECTBR) && function.hasAttribute(JUMPS_TO_ADDRESSES));
    if (!found.isEmpty()) {
      Instruction first = found.get(0);
      String feature =
          first.is(Opcode.INDIRECTBR) || first.is(Opcode.CALLBR) ? "computed jumps" : "exceptions";
      throw new IrException(
          first.position(),
          "cannot compile '" + first.opcode().keyword() + "': " + feature + " are not supported");
    }
  }

  private static void report(@Nullable Observer observer, String stage, IrModule module) {
    if (observer != null) {
      observer.after(stage, module);
    }
  }
}
