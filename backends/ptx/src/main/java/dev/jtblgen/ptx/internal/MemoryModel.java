package dev.jtblgen.ptx.internal;

import static dev.jtblgen.mc.select.Synchronization.NONE;

import dev.jtblgen.codegen.spi.AtomicSequence;
import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Synchronization;
import dev.jtblgen.mc.select.Synchronization.Ordering;
import dev.jtblgen.mc.select.Synchronization.Scope;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import dev.jtblgen.ptx.internal.nvvm.CudaAtomics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps the IR's atomic orderings and scopes to the cheapest PTX sequences that implement them. */
final class MemoryModel {
  private static final int FIRST_WITH_SCOPES = 60;
  private static final int FIRST_WITH_ORDERINGS = 70;
  private static final int FIRST_WITH_CLUSTERS = 90;

  private final long processor;
  private final boolean hasCudaAtomics;

  /** The threads that can reach a variable in shared memory. */
  private final Scope sharedMemoryScope;

  MemoryModel(Subtarget subtarget, IrModule module) {
    this.processor = PtxProcessor.of(subtarget).architectureNumber();
    this.hasCudaAtomics = subtarget.booleanAttribute("HasCudaAtomics");
    this.sharedMemoryScope =
        processor >= FIRST_WITH_CLUSTERS && mayMapSharedMemory(module)
            ? Scope.CLUSTER
            : Scope.GROUP;
  }

  /**
   * Whether a block may reach another block's shared memory. That takes {@code mapa}, either in
   * this module or in code that is linked with it.
   */
  private static boolean mayMapSharedMemory(IrModule module) {
    for (IrFunction function : module.functions()) {
      boolean crossesModules =
          function.isDeclaration()
              ? function.hasUses()
              : !function.convention().isKernel() && !function.linkage().isDiscardable();
      if (function.isIntrinsic() ? namesCluster(function.name()) : crossesModules) {
        return true;
      }
      for (Instruction call : function.instructions(Opcode.CALL)) {
        if (call.callee() instanceof InlineAsm assembly && namesCluster(assembly.text())) {
          return true;
        }
      }
    }
    return !module.aliases().isEmpty();
  }

  private static boolean namesCluster(String text) {
    return text.contains("mapa") || text.contains("cluster");
  }

  /** Outside shared memory, {@code atom.add.f32} flushes subnormal numbers. */
  boolean isExact(Instruction update, AddressSpace space) {
    return update.atomicOperation() != AtomicOperation.FADD
        || update.type() != Type.FLOAT
        || space == AddressSpace.SHARED
        || FlushToZero.isMarked(update);
  }

  /**
   * Whether an update has the form that clang gives to {@code atomicAdd} and its relatives. Those
   * CUDA functions are relaxed, although clang may mark them {@code seq_cst}.
   */
  private boolean isCudaFunction(Instruction atomic) {
    Atomicity.Ordering ordering = atomic.atomicity().ordering();
    return hasCudaAtomics
        && atomic.is(Opcode.ATOMICRMW)
        && atomic.atomicity().scope().isEmpty()
        && (ordering == Atomicity.Ordering.SEQ_CST || ordering == Atomicity.Ordering.MONOTONIC);
  }

  /**
   * Marks CUDA's atomic functions as relaxed. This must happen before an update is expanded to a
   * {@code cmpxchg} loop, which {@link #isCudaFunction} would not recognize.
   */
  void relaxCudaFunctions(IrModule module) {
    for (IrFunction function : hasCudaAtomics ? module.functions() : List.<IrFunction>of()) {
      for (Instruction each : function.instructions(Opcode.ATOMICRMW)) {
        if (isCudaFunction(each)) {
          CudaAtomics.relax(each);
        }
      }
    }
  }

  /** {@code space} is null for a fence. */
  AtomicSequence order(Instruction atomic, @Nullable AddressSpace space, Synchronization asked) {
    boolean isUnshared = space == AddressSpace.PRIVATE || space == AddressSpace.CONSTANT;
    if (isUnshared || CudaAtomics.isRelaxed(atomic)) {
      return AtomicSequence.PLAIN;
    }
    // A thread sees its own accesses in order.
    Ordering ordering = asked.scope() == Scope.THREAD ? Ordering.RELAXED : asked.ordering();
    Synchronization wanted = new Synchronization(ordering, scopeOf(asked.scope(), space));
    Synchronization fence =
        wanted.with(ordering == Ordering.SEQ_CST ? Ordering.SEQ_CST : Ordering.ACQ_REL);
    if (space == null) {
      return new AtomicSequence(ordering == Ordering.RELAXED ? NONE : fence, NONE, NONE);
    }
    boolean isUpdate = !atomic.is(Opcode.LOAD) && !atomic.is(Opcode.STORE);
    // A volatile access stays ld.volatile or st.volatile, because ptxas may merge any other access
    // with its neighbours. So it is ordered by fences, as all accesses are before sm_70.
    if (processor < FIRST_WITH_ORDERINGS || (atomic.has(Flag.VOLATILE) && !isUpdate)) {
      return new AtomicSequence(
          ordering.releases() ? fence : NONE,
          isUpdate && processor >= FIRST_WITH_SCOPES ? wanted.with(Ordering.NONE) : NONE,
          ordering.acquires() && !atomic.is(Opcode.STORE) ? fence : NONE);
    }
    if (ordering != Ordering.SEQ_CST) {
      return new AtomicSequence(NONE, wanted, NONE);
    }
    // The fence before the access provides the release, so the access only needs to acquire.
    return new AtomicSequence(
        fence, wanted.with(atomic.is(Opcode.STORE) ? Ordering.RELAXED : Ordering.ACQUIRE), NONE);
  }

  private Scope scopeOf(Scope asked, @Nullable AddressSpace space) {
    Scope scope = asked == Scope.THREAD ? Scope.GROUP : asked;
    if (space == AddressSpace.SHARED && scope.compareTo(sharedMemoryScope) > 0) {
      return sharedMemoryScope;
    }
    if (space == AddressSpace.CLUSTER && scope.compareTo(Scope.CLUSTER) > 0) {
      return Scope.CLUSTER;
    }
    return scope == Scope.CLUSTER && processor < FIRST_WITH_CLUSTERS ? Scope.DEVICE : scope;
  }
}
