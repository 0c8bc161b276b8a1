package dev.jtblgen.codegen.spi;

import java.util.function.Function;

/**
 * The passes for one module, while {@link Backend#configure} chooses them. Only jtblgen implements
 * this interface.
 *
 * <p>The points for a back end's passes are declared in the order in which they are reached. The
 * passes at one point run in the order in which they were added. A pass that has the name of
 * another is refused with an {@link IllegalArgumentException}.
 */
public interface Pipeline {
  /** Adds a pass over the IR as it was given. */
  void beforeOptimization(Pass<ModuleContext> pass);

  /** Adds a pass over the IR once the built-in functions have bodies. */
  void beforeInlining(Pass<ModuleContext> pass);

  /** Adds a pass over the optimized IR. */
  void beforeSelection(Pass<ModuleContext> pass);

  /** Adds a pass over a function whose instructions were just selected. */
  void beforeAllocation(Pass<MachineFunction> pass);

  /** Adds a pass over a function whose copies are coalesced and whose registers are allocated. */
  void afterAllocation(Pass<MachineFunction> pass);

  /**
   * Says which calls are inlined; the default is {@link InliningPolicy#BY_COST}. A pass before
   * inlining may still change the policy.
   */
  void inline(InliningPolicy policy);

  /** Optimizes even at -O0, for a target that cannot compile pointers that stay in memory. */
  void alwaysOptimize();

  /** Says which operations on floats can flush subnormal numbers. By default none can. */
  void flushWith(FlushToZero hardware);

  /** Ends the message for a module that depends on pointers of another width. */
  void explainPointerWidth(String cause);

  /** Says which registers each function may have, and how it spills. By default it cannot spill. */
  void allocateWith(Function<MachineFunction, AllocationOptions> options);

  /** Allocates no registers, for a target that has any number. Copies are still coalesced. */
  void keepVirtualRegisters();

  /**
   * Allows several functions to be compiled at once. {@link Backend#lowering}, the passes over
   * machine functions and {@link Backend#finish} must then be thread-safe.
   */
  void allowThreads();

  /**
   * Promises that no object has the address 0 in any space. A generic pointer that is either null
   * or in one known space then becomes a pointer of that space.
   */
  void reserveNull();
}
