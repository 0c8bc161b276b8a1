package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.AddressSpace;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.GpuThread;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one PTX thread. */
final class PtxThread extends GpuThread {
  private static final int MAX_CALL_DEPTH = 10_000;

  /** For all the threads of a block. A GPU gives each of 1024 threads at most half a MiB. */
  private static final long MAX_STACK_BYTES = 640L << 20;

  /** A call in progress. */
  private record Caller(
      Frame frame,
      CallSite site,
      PtxFunction.Body callee,
      int step,
      int localMark,
      boolean expectsReturn) {}

  private final Device device;
  private final DecodedInstruction[] steps;
  private final Memories memories;
  private final Block block;
  private final int index;
  private @Nullable CopyGroups copies;
  private @Nullable CopyGroups bulkCopies;
  private final AddressSpace local;
  private final Deque<Caller> callers = new ArrayDeque<>();
  private Frame frame = new Frame(new long[0], new byte[0]);
  private @Nullable Wait request;
  private long locatedAddress;
  private long stackBytes;
  private boolean carry;
  private int failedWaits;

  PtxThread(Device device, Block block, int index) {
    super(
        device.dispatch().block().position(index),
        device.grid().position(block.number()),
        device.program().locations(),
        device.races().newClock(block.number(), index));
    this.block = block;
    this.device = device;
    this.steps = device.steps();
    this.memories = device.program().memories();
    this.index = index;
    this.local = device.program().newLocalMemory();
  }

  @Override
  protected void execute(int step) {
    steps[step].run(this, frame.registers);
  }

  Device device() {
    return device;
  }

  Block block() {
    return block;
  }

  /** The thread's unfinished copies. Bulk copies form groups of their own. */
  CopyGroups copies(boolean bulk) {
    if (copies == null || bulkCopies == null) {
      copies = new CopyGroups();
      bulkCopies = new CopyGroups();
    }
    return bulk ? bulkCopies : copies;
  }

  /** A copy to global memory arrives even if nothing waits for it. */
  void finishCopies() {
    if (bulkCopies != null) {
      bulkCopies.finish();
    }
  }

  AddressSpace local() {
    return local;
  }

  Frame frame() {
    return frame;
  }

  int lane() {
    return index % Block.WARP_SIZE;
  }

  int warp() {
    return index / Block.WARP_SIZE;
  }

  boolean carry() {
    return carry;
  }

  void setCarry(boolean value) {
    carry = value;
  }

  void await(Wait wait) {
    request = wait;
    suspend();
  }

  /** What the thread waits for. This becomes null once the block has processed the request. */
  @Nullable Wait waitingFor() {
    return request;
  }

  /** How often in a row the thread has found an mbarrier's phase incomplete. */
  int failedWaits() {
    return failedWaits;
  }

  int countFailedWait() {
    return ++failedWaits;
  }

  void noteProgress() {
    failedWaits = 0;
  }

  void clearRequest() {
    request = null;
  }

  void start(PtxFunction.Body body) {
    frame = body.layout().newFrame(this);
    stackBytes += frame.size();
    long share = MAX_STACK_BYTES / device.dispatch().block().count();
    if (stackBytes > share) {
      throw new Trap(
          "stack overflow: jsim allows each thread of this block %d bytes of registers and frames"
              .formatted(share));
    }
    clobberCarry();
    jump(body.start());
  }

  /** The carry flag is undefined when a function starts, and after a call. */
  private void clobberCarry() {
    carry = (Garbage.of(index + (long) current()) & 1) != 0;
  }

  /** Calls a function; {@code mayReturn} is false if the call's prototype is {@code .noreturn}. */
  void call(PtxFunction function, CallSite site, boolean mayReturn) {
    String name = function.name().text();
    PtxFunction.Body body = function.body();
    if (function.isKernel()) {
      throw new Trap("the kernel '" + name + "' cannot be called");
    }
    if (body == null) {
      SystemCalls.call(name, site, this);
      return;
    }
    site.check(name, body.parameters(), body.results());
    if (callers.size() == MAX_CALL_DEPTH) {
      throw new Trap("runaway recursion: calls are nested " + MAX_CALL_DEPTH + " deep");
    }
    Frame caller = frame;
    callers.push(
        new Caller(caller, site, body, current(), local.mark(), mayReturn && function.mayReturn()));
    start(body);
    for (int i = 0; i < body.parameters().size(); i++) {
      site.arguments().get(i).copy(caller, body.parameters().get(i), frame);
    }
  }

  /** Returns from a function, or ends the thread in the kernel. */
  void leave() {
    Caller caller = callers.poll();
    if (caller == null) {
      exit();
      return;
    }
    if (!caller.expectsReturn()) {
      throw new Trap("a .noreturn function returns");
    }
    List<ArgumentLocation> results = caller.callee().results();
    for (int i = 0; i < results.size(); i++) {
      results.get(i).copy(frame, caller.site().results().get(i), caller.frame());
    }
    local.release(caller.localMark());
    stackBytes -= frame.size();
    frame = caller.frame();
    clobberCarry();
    jump(caller.step() + 1);
  }

  /** Checks a naturally aligned access and finds its region; see {@link #locatedAddress}. */
  Region locate(Space written, long address, int length, boolean store) {
    return locate(written, address, length, length, store);
  }

  CheckedAddress locate(
      Pointer pointer, long[] registers, int length, int alignment, boolean store) {
    Region region = locate(pointer.space(), pointer.address(registers), length, alignment, store);
    return new CheckedAddress(region, locatedAddress);
  }

  Region locate(Space written, long address, int length, int alignment, boolean store) {
    Space space = written;
    locatedAddress = address;
    if (space == Space.GENERIC) {
      space = memories.spaceOf(address);
      locatedAddress -= memories.window(space);
    }
    // A device function's parameter is in local memory once its address is taken.
    boolean isLocal =
        space == Space.LOCAL || (written == Space.PARAM && local.covers(locatedAddress));
    AddressSpace memory;
    if (space == Space.CLUSTER && space.covers(locatedAddress)) {
      memory = block.cluster().owner(locatedAddress).shared();
      locatedAddress = Cluster.inOwner(locatedAddress);
    } else {
      memory =
          isLocal ? local : Space.CLUSTER.includes(space) ? block.shared() : memories.of(space);
    }
    Region region = memory.access(locatedAddress, length, alignment, store);
    if (store && space == Space.GLOBAL) {
      memories.globalStores().record(region, locatedAddress, length);
    }
    return region;
  }

  /** As {@link #locate}, for a part of a variable of the current frame. */
  Region locateInFrame(Symbol.FrameVariable variable, long offset, int length, boolean store) {
    Region region =
        new Region(
            variable.name(), variable.alignment(), frame.bytes, variable.offset(), variable.size());
    locatedAddress = region.base() + offset;
    region.check(locatedAddress, length, length, store);
    return region;
  }

  /** The address of the access that was located last, in its region's space. */
  long locatedAddress() {
    return locatedAddress;
  }

  long load(long genericAddress, int length) {
    Region region = locate(Space.GENERIC, genericAddress, length, false);
    return read(region, locatedAddress, length, MemoryOrder.PLAIN);
  }
}
