package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.MemoryScope;

/** Decodes the modifiers of the memory model, and the fences. */
final class Orderings {
  private Orderings() {}

  /** Takes a scope, if the instruction has one. */
  static MemoryScope scope(Instruction in, MemoryScope otherwise) {
    String scope = in.option(".cta", ".cluster", ".gpu", ".sys");
    return scope.isEmpty() ? otherwise : named(scope);
  }

  private static MemoryScope requiredScope(Instruction in) {
    return named(in.choice(".cta", ".cluster", ".gpu", ".sys"));
  }

  private static MemoryScope named(String scope) {
    return switch (scope) {
      case ".cta" -> MemoryScope.BLOCK;
      case ".cluster" -> MemoryScope.CLUSTER;
      default -> MemoryScope.DEVICE;
    };
  }

  static MemoryOrder ofTransfer(Instruction in, boolean store, boolean isCached) {
    String ordering = in.option(".weak", ".volatile", ".relaxed", store ? ".release" : ".acquire");
    if (in.flag(".mmio")) {
      if (!ordering.equals(".relaxed") || !in.flag(".sys")) {
        throw in.unsupported("needs .relaxed.sys");
      }
      return MemoryOrder.VOLATILE;
    }
    return switch (ordering) {
      case ".volatile" -> MemoryOrder.VOLATILE;
      // Code written before PTX had a memory model passes flags by bypassing the L1 cache, so such
      // an access counts as volatile.
      case "", ".weak" ->
          isCached || in.option(".cg", ".cv", ".wt").isEmpty()
              ? MemoryOrder.PLAIN
              : MemoryOrder.VOLATILE;
      default ->
          new MemoryOrder(
              requiredScope(in), ordering.equals(".acquire"), ordering.equals(".release"));
    };
  }

  /** An {@code atom} always acquires, for the reason that {@link MemoryOrder#VOLATILE} gives. */
  static MemoryOrder ofAtomic(Instruction in, boolean returns) {
    String ordering =
        returns
            ? in.option(".relaxed", ".release", ".acquire", ".acq_rel")
            : in.option(".relaxed", ".release");
    return new MemoryOrder(
        scope(in, MemoryScope.DEVICE),
        returns,
        ordering.equals(".release") || ordering.equals(".acq_rel"));
  }

  /** An arrival releases and a wait acquires, unless it is {@code .relaxed}. */
  static MemoryOrder ofBarrier(Instruction in, MemoryScope otherwise) {
    boolean orders = !in.option(".relaxed", ".release", ".acquire").equals(".relaxed");
    return new MemoryOrder(scope(in, otherwise), orders, orders);
  }

  /**
   * Decodes a fence, which ends the thread's turn. Simulated memory is sequentially consistent, so
   * a fence matters only to the race detector.
   */
  static DecodedInstruction fence(Instruction in) {
    if (in.flag(".proxy")) {
      in.choice(".alias", ".async", ".async::generic", ".tensormap::generic");
      in.space();
      ordering(in);
      scope(in, MemoryScope.DEVICE);
      if (in.hasOperand()) {
        Pointer.next(in, Space.GENERIC);
        in.source(Type.U32);
      }
      return (thread, r) -> thread.pause();
    }
    boolean isLegacy = in.opcode().equals("membar");
    String ordering = isLegacy ? "" : ordering(in);
    MemoryScope scope = isLegacy ? named(in.choice(".cta", ".gl", ".sys")) : requiredScope(in);
    boolean acquires = !ordering.equals(".release");
    boolean releases = !ordering.equals(".acquire");
    return (thread, r) -> {
      thread.clock().fence(scope, acquires, releases);
      thread.pause();
    };
  }

  private static String ordering(Instruction in) {
    in.option(".sync_restrict::shared::cta", ".sync_restrict::shared::cluster", ".mbarrier_init");
    return in.option(".sc", ".acq_rel", ".acquire", ".release");
  }
}
