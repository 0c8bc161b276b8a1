package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.MemoryScope;
import dev.jtblgen.sim.internal.machine.Trap;
import dev.jtblgen.sim.internal.machine.VectorClock;

/** Decodes {@code mbarrier}. */
final class MbarrierInstructions {
  private static final MemoryOrder UNORDERED = new MemoryOrder(MemoryScope.DEVICE, false, false);

  private MbarrierInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    // The operation comes first, so this finds .arrive before its .expect_tx.
    String operation =
        in.choice(
            ".init",
            ".inval",
            ".expect_tx",
            ".complete_tx",
            ".arrive",
            ".arrive_drop",
            ".test_wait",
            ".try_wait",
            ".pending_count");
    in.type(Type.B64);
    return switch (operation) {
      case ".init" -> initialize(in);
      case ".inval" -> {
        Pointer pointer = Pointer.next(in, in.space());
        yield (thread, r) -> {
          CheckedAddress place = locate(thread, pointer.space(), pointer.address(r));
          thread.device().mbarriers().remove(place);
        };
      }
      case ".expect_tx", ".complete_tx" -> {
        Orderings.ofBarrier(in, MemoryScope.BLOCK);
        Pointer pointer = Pointer.next(in, in.space());
        int bytes = in.source(Type.U32);
        int sign = operation.equals(".expect_tx") ? 1 : -1;
        yield (thread, r) -> find(thread, pointer, r).expect(sign * r[bytes]);
      }
      case ".arrive", ".arrive_drop" -> arrive(in, operation.equals(".arrive_drop"));
      case ".pending_count" -> in.unary(Type.U32, Type.B64, state -> state);
      default -> test(in);
    };
  }

  static Mbarrier find(PtxThread thread, Pointer pointer, long[] registers) {
    return find(thread, pointer.space(), pointer.address(registers));
  }

  static Mbarrier find(PtxThread thread, Space space, long address) {
    CheckedAddress place = locate(thread, space, address);
    Mbarrier barrier = thread.device().mbarriers().get(place);
    if (barrier == null) {
      throw new Trap(
          "the mbarrier at offset %d of %s is not initialized"
              .formatted(place.address() - place.region().base(), place.region().name()));
    }
    // This load makes the race detector report a use that is not ordered after mbarrier.init.
    thread.read(place.region(), place.address(), Long.BYTES, UNORDERED);
    return barrier;
  }

  private static CheckedAddress locate(PtxThread thread, Space space, long address) {
    Space actual =
        space == Space.GENERIC ? thread.device().program().memories().spaceOf(address) : space;
    if (!Space.CLUSTER.includes(actual)) {
      throw new Trap("an mbarrier must be in shared memory, not in " + actual + " memory");
    }
    return new CheckedAddress(
        thread.locate(space, address, Long.BYTES, true), thread.locatedAddress());
  }

  private static DecodedInstruction initialize(Instruction in) {
    Pointer pointer = Pointer.next(in, in.space());
    int count = in.source(Type.U32);
    return (thread, r) -> {
      CheckedAddress place = locate(thread, pointer.space(), pointer.address(r));
      thread.write(
          place.region(), place.address(), Long.BYTES, Garbage.of(r[count]), MemoryOrder.PLAIN);
      thread.device().mbarriers().put(place, new Mbarrier(thread, r[count]));
    };
  }

  private static DecodedInstruction arrive(Instruction in, boolean drops) {
    boolean expects = in.flag(".expect_tx");
    boolean mayComplete = !in.flag(".noComplete");
    MemoryOrder order = Orderings.ofBarrier(in, MemoryScope.BLOCK);
    Space space = in.space();
    // Some forms return nothing, and may leave out even the sink.
    int d = in.nextIsAddress() ? in.slots().layout().sink() : in.destination(Type.B64);
    Pointer pointer = Pointer.next(in, space);
    int amount = in.hasOperand() ? in.source(Type.U32) : in.slots().layout().constant(1);
    return (thread, r) -> {
      Mbarrier barrier = find(thread, pointer, r);
      if (expects) {
        barrier.expect(r[amount]);
      }
      VectorClock history = thread.clock().release(order, MemoryScope.BLOCK);
      long state = barrier.arrive(expects ? 1 : r[amount], drops, history);
      if (!mayComplete && barrier.phase() != Mbarrier.phaseOf(state)) {
        throw new Trap("this arrival is .noComplete, but completes the phase");
      }
      r[d] = state;
      thread.noteProgress();
    };
  }

  private static DecodedInstruction test(Instruction in) {
    boolean byParity = in.flag(".parity");
    MemoryOrder order = Orderings.ofBarrier(in, MemoryScope.BLOCK);
    Space space = in.space();
    int p = in.destination(Type.PRED);
    Pointer pointer = Pointer.next(in, space);
    int wanted = in.source(byParity ? Type.U32 : Type.B64);
    if (in.hasOperand()) {
      in.source(Type.U32);
    }
    return (thread, r) -> {
      Mbarrier barrier = find(thread, pointer, r);
      // A device keeps only the parity, so a thread that is two phases behind waits again.
      long parity = (byParity ? r[wanted] : Mbarrier.phaseOf(r[wanted])) & 1;
      if (barrier.phase() % 2 == parity) {
        barrier.finishPendingOperations();
      }
      boolean isComplete = barrier.phase() % 2 != parity;
      r[p] = isComplete ? 1 : 0;
      if (isComplete) {
        thread.clock().acquire(order, barrier.released());
        thread.noteProgress();
      } else {
        barrier.checkForDeadlock(thread);
        thread.pause();
      }
    };
  }
}
