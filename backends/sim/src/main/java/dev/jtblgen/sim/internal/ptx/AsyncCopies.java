package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Decodes {@code cp}, {@code st.async} and {@code red.async}. Tensor copies are not modelled. */
final class AsyncCopies {
  private static final int BULK_ALIGNMENT = 16;
  private static final String COMPLETES_BYTES = ".mbarrier::complete_tx::bytes";

  private AsyncCopies() {}

  static DecodedInstruction decode(Instruction in) {
    boolean reduces = in.flag(".reduce");
    in.choice(".async");
    boolean bulk = in.flag(".bulk");
    if (in.flag(".tensor")) {
      throw in.unsupported("is not modelled: jsim has no tensor maps");
    }
    return switch (in.option(
        ".commit_group", ".wait_group", ".wait_all", ".mbarrier", ".prefetch")) {
      case ".commit_group" -> (thread, r) -> thread.copies(bulk).commit();
      case ".wait_group" -> {
        boolean onlyReads = bulk && in.flag(".read");
        int latest = in.source(Type.U32);
        yield (thread, r) -> thread.copies(bulk).await(thread, r[latest], onlyReads);
      }
      case ".wait_all" ->
          (thread, r) -> {
            thread.copies(bulk).commit();
            thread.copies(bulk).await(thread, 0, false);
          };
      case ".mbarrier" -> {
        in.choice(".arrive");
        boolean isCounted = in.flag(".noinc");
        in.type(Type.B64);
        Pointer barrier = Pointer.next(in, in.space());
        yield (thread, r) ->
            MbarrierInstructions.find(thread, barrier, r)
                .arriveAfter(thread.copies(false).track(), isCounted, thread.clock().release());
      }
      case ".prefetch" -> {
        in.choice(".L2");
        boolean hasPolicy = in.cacheHints();
        Pointer.next(in, in.space());
        in.source(Type.U32);
        in.skipCachePolicy(hasPolicy);
        yield (thread, r) -> {};
      }
      default -> bulk ? bulkCopy(in, reduces) : copy(in);
    };
  }

  private static DecodedInstruction copy(Instruction in) {
    in.choice(".ca", ".cg");
    boolean hasPolicy = in.cacheHints();
    Pointer target = Pointer.next(in, in.space());
    Pointer source = Pointer.next(in, in.space());
    int size = in.source(Type.U32);
    boolean mayIgnore = in.nextIsPredicate();
    Slots.Condition ignores =
        mayIgnore ? in.condition() : new Slots.Condition(in.slots().layout().constant(0), false);
    int sourceSize =
        !mayIgnore && in.operandsLeft() > (hasPolicy ? 1 : 0) ? in.source(Type.U32) : size;
    in.skipCachePolicy(hasPolicy);
    return (thread, r) -> {
      long given = ignores.holds(r) ? 0 : r[sourceSize];
      if ((r[size] != 4 && r[size] != 8 && r[size] != 16) || given > r[size]) {
        throw new Trap("cannot copy %d bytes into %d".formatted(given, r[size]));
      }
      int length = (int) r[size];
      AsyncTransfer transfer = new AsyncTransfer();
      long[] words =
          given == 0
              ? new long[0]
              : transfer.load(
                  thread, thread.locate(source, r, (int) given, length, false), (int) given, 4);
      CheckedAddress place = thread.locate(target, r, length, length, true);
      transfer.store(thread, place, Arrays.copyOf(words, length / 4), 4, -1);
      thread.copies(false).add(transfer);
    };
  }

  /** Checks the size of a bulk operation. */
  static int length(long bytes, int unit) {
    if (bytes % unit != 0 || bytes >>> 31 != 0) {
      throw new Trap("the size must be a multiple of " + unit + " below 2^31, not " + bytes);
    }
    return (int) bytes;
  }

  private static DecodedInstruction bulkCopy(Instruction in, boolean reduces) {
    Space to = in.space();
    Space from = in.space();
    boolean signals = in.choice(COMPLETES_BYTES, ".bulk_group").equals(COMPLETES_BYTES);
    boolean multicasts = in.flag(".multicast::cluster");
    boolean masks = in.flag(".cp_mask");
    boolean hasPolicy = in.cacheHints();
    String name = reduces ? Atomics.reductionName(in) : "";
    Type type = reduces ? Atomics.type(in, name) : masks ? Type.B8 : Type.B32;
    Instruction.Ternary update = reduces ? Atomics.update(in, name, type) : null;
    Pointer target = Pointer.next(in, to);
    Pointer source = Pointer.next(in, from);
    int size = in.source(Type.U32);
    Pointer barrier = signals ? Pointer.next(in, to) : null;
    int ranks = multicasts ? in.source(Type.B16) : in.slots().layout().constant(1);
    in.skipCachePolicy(hasPolicy);
    int bytes = masks ? in.source(Type.B16) : in.slots().layout().constant(0xFFFF);
    return (thread, r) -> {
      int length = length(r[size], BULK_ALIGNMENT);
      CheckedAddress origin = thread.locate(source, r, length, BULK_ALIGNMENT, false);
      for (long rest = r[ranks]; rest != 0; rest &= rest - 1) {
        int rank = Long.numberOfTrailingZeros(rest);
        LongUnaryOperator map =
            address ->
                multicasts ? thread.block().cluster().map(thread.block(), address, rank) : address;
        AsyncTransfer transfer = new AsyncTransfer();
        long[] values = transfer.load(thread, origin, length, type.size());
        Region region =
            thread.locate(to, map.applyAsLong(target.address(r)), length, BULK_ALIGNMENT, true);
        CheckedAddress place = new CheckedAddress(region, thread.locatedAddress());
        if (update == null) {
          transfer.store(thread, place, values, type.size(), (int) r[bytes]);
        } else {
          transfer.reduce(thread, place, values, type, update);
        }
        if (barrier == null) {
          thread.copies(true).add(transfer);
        } else {
          MbarrierInstructions.find(thread, to, map.applyAsLong(barrier.address(r)))
              .completeAfter(transfer, length, thread.clock().release());
        }
      }
    };
  }

  /** {@code st.async} and {@code red.async}, whose {@code .async} has been taken. */
  static DecodedInstruction remoteStore(Instruction in) {
    in.choice(COMPLETES_BYTES);
    in.option(".weak", ".relaxed");
    in.flag(".cluster");
    Space space = in.space();
    boolean reduces = in.opcode().equals("red");
    String name = reduces ? Atomics.reductionName(in) : "";
    int count = in.vectorLength();
    Type type =
        reduces
            ? Atomics.type(in, name)
            : in.type(Type.with(Type.WORDS, Type.B32, Type.B64, Type.F32, Type.F64));
    Instruction.Ternary update = reduces ? Atomics.update(in, name, type) : null;
    Pointer target = Pointer.next(in, space);
    int[] slots = in.sources(type, count);
    Pointer barrier = Pointer.next(in, space);
    int length = count * type.size();
    return (thread, r) -> {
      long[] values = Arrays.stream(slots).mapToLong(slot -> r[slot]).toArray();
      CheckedAddress place = thread.locate(target, r, length, length, true);
      AsyncTransfer transfer = new AsyncTransfer();
      if (update == null) {
        transfer.store(thread, place, values, type.size(), -1);
      } else {
        transfer.reduce(thread, place, values, type, update);
      }
      MbarrierInstructions.find(thread, barrier, r)
          .completeAfter(transfer, length, thread.clock().release());
    };
  }
}
