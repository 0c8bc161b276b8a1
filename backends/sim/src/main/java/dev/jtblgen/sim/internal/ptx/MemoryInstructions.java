package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;
import java.util.Set;

/** Loads, stores and the dynamic stack. */
final class MemoryInstructions {
  private static final Set<Type> STORABLE =
      Type.with(Type.VALUES, Type.B8, Type.U8, Type.S8, Type.B128);

  /** Finds the bytes of an access, and leaves their address in the thread. */
  @FunctionalInterface
  private interface Locator {
    Region locate(PtxThread thread, long[] registers);
  }

  private MemoryInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    return switch (in.opcode()) {
      case "ld", "ldu" -> transfer(in);
      case "st" ->
          in.flag(".async")
              ? AsyncCopies.remoteStore(in)
              : in.flag(".bulk") ? clear(in) : transfer(in);
      case "createpolicy" -> createPolicy(in);
      case "applypriority", "discard" -> {
        in.choice(".L2", ".L2::evict_normal");
        Pointer.next(in, in.space());
        in.source(Type.U32);
        yield (thread, r) -> {};
      }
      case "alloca" -> allocate(in);
      case "stacksave" -> {
        int d = in.destination(in.type(Type.U32, Type.U64));
        yield (thread, r) -> r[d] = thread.local().mark();
      }
      case "stackrestore" -> {
        int a = in.source(in.type(Type.U32, Type.U64));
        yield (thread, r) -> {
          if (Long.compareUnsigned(r[a], thread.local().mark()) > 0) {
            throw new Trap("the operand does not come from a stacksave that is still valid");
          }
          thread.local().release((int) r[a]);
        };
      }
      default -> {
        in.choice(".L1", ".L2", ".L2::evict_last", ".L2::evict_normal", ".tensormap");
        Pointer.next(in, in.space());
        yield (thread, r) -> {};
      }
    };
  }

  private static DecodedInstruction transfer(Instruction in) {
    boolean store = in.opcode().equals("st");
    Space space = in.space();
    boolean isCached = !store && space == Space.GLOBAL && in.flag(".nc");
    MemoryOrder order = Orderings.ofTransfer(in, store, isCached);
    boolean hasPolicy = in.cacheHints();
    if (store && space == Space.CONST) {
      throw in.error("cannot write constant memory");
    }
    int count = in.vectorLength();
    Type type = in.type(STORABLE);
    DecodedInstruction step;
    if (store) {
      Locator locator = locator(in, space, count * type.size(), true);
      step = store(in, type, in.slots().elements(in.operand(), count), locator, order);
    } else {
      List<Operand> targets = in.slots().elements(in.operand(), count);
      int length = count * type.size();
      Locator locator = locator(in, space, length, false);
      step = load(in, type, targets, isCached ? throughCache(in, locator, length) : locator, order);
    }
    in.skipCachePolicy(hasPolicy);
    if (order.scope() == null) {
      return step;
    }
    return (thread, r) -> {
      step.run(thread, r);
      thread.pause();
    };
  }

  /** The cache of {@code ld.global.nc} is not coherent with the kernel's stores. */
  private static Locator throughCache(Instruction in, Locator locator, int length) {
    GlobalStores stores = in.program().memories().globalStores();
    stores.startRecording();
    return (thread, r) -> {
      Region region = locator.locate(thread, r);
      stores.requireUnwritten(region, thread.locatedAddress(), length);
      return region;
    };
  }

  private static DecodedInstruction load(
      Instruction in, Type type, List<Operand> targets, Locator locator, MemoryOrder order) {
    int size = Math.min(type.size(), Long.BYTES);
    int[] slots = new int[targets.size() * type.slots()];
    long[] masks = new long[slots.length];
    for (int i = 0; i < slots.length; i++) {
      Symbol.Register register = in.slots().destination(targets.get(i / type.slots()), type, true);
      slots[i] = register.slot() + i % type.slots();
      masks[i] = register.type().mask;
    }
    in.requireDistinct(slots);
    return (thread, r) -> {
      Region region = locator.locate(thread, r);
      long address = thread.locatedAddress();
      for (int i = 0; i < slots.length; i++, address += size) {
        r[slots[i]] = type.extend(thread.read(region, address, size, order)) & masks[i];
      }
    };
  }

  private static DecodedInstruction store(
      Instruction in, Type type, List<Operand> values, Locator locator, MemoryOrder order) {
    int size = Math.min(type.size(), Long.BYTES);
    int[] slots = new int[values.size() * type.slots()];
    for (int i = 0; i < slots.length; i++) {
      Operand value = values.get(i / type.slots());
      boolean isSkipped = values.size() > 1 && value instanceof Operand.Name name && name.isSink();
      slots[i] = isSkipped ? -1 : in.slots().source(value, type, true) + i % type.slots();
    }
    return (thread, r) -> {
      Region region = locator.locate(thread, r);
      long address = thread.locatedAddress();
      for (int i = 0; i < slots.length; i++, address += size) {
        if (slots[i] >= 0) {
          thread.write(region, address, size, r[slots[i]], order);
        }
      }
    };
  }

  /** {@code st.bulk}, which can only write zeros. */
  private static DecodedInstruction clear(Instruction in) {
    in.flag(".weak");
    Pointer target = Pointer.next(in, in.space());
    int size = in.slots().source(in.operand(), Type.U32, true);
    in.source(Type.U64);
    return (thread, r) -> {
      int length = AsyncCopies.length(r[size], Long.BYTES);
      CheckedAddress place = thread.locate(target, r, length, Long.BYTES, true);
      for (int done = 0; done < length; done += Long.BYTES) {
        thread.write(place.region(), place.address() + done, Long.BYTES, 0, MemoryOrder.PLAIN);
      }
    };
  }

  /** There are no caches, so a policy means nothing. */
  private static DecodedInstruction createPolicy(Instruction in) {
    in.choice(".range", ".fractional", ".cvt");
    in.space();
    in.flag(".L2");
    in.cacheHints();
    int d = in.destination(in.type(Type.B64));
    while (in.hasOperand()) {
      in.operand();
    }
    return (thread, r) -> r[d] = Garbage.of(d);
  }

  private static Locator locator(Instruction in, Space space, int length, boolean store) {
    Operand.Address address = Pointer.operand(in);
    if (space == Space.PARAM
        && in.slots().symbol(address.base()) instanceof Symbol.FrameVariable variable
        && variable.space() == space) {
      // A call's parameters are found without mapping them, which keeps calls cheap.
      return (thread, r) -> thread.locateInFrame(variable, address.offset(), length, store);
    }
    Pointer pointer = Pointer.of(in, space, address);
    return (thread, r) -> thread.locate(pointer.space(), pointer.address(r), length, store);
  }

  private static DecodedInstruction allocate(Instruction in) {
    in.flag(".local");
    Type type = in.type(Type.U32, Type.U64);
    int d = in.destination(type);
    int size = in.source(type);
    int alignment = in.hasOperand() ? in.source(Type.U32) : in.slots().layout().constant(8);
    return (thread, r) -> {
      if (r[size] >>> 23 != 0 || r[alignment] >>> 23 != 0 || Long.bitCount(r[alignment]) > 1) {
        throw new Trap(
            "cannot allocate %s bytes with alignment %d"
                .formatted(Long.toUnsignedString(r[size]), r[alignment]));
      }
      byte[] bytes = Garbage.bytes((int) r[size]);
      r[d] = thread.local().allocate("an alloca", bytes, Math.max(8, (int) r[alignment])).base();
    };
  }
}
