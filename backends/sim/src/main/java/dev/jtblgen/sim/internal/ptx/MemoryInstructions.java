package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Loads, stores and the dynamic stack. */
final class MemoryInstructions {
  private static final Set<Type> STORABLE = Type.with(Type.VALUES, Type.B8, Type.U8, Type.S8);
  private static final Pattern CACHE_HINT =
      Pattern.compile("\\.(c[agsv]|lu|w[bt]|L[12]::(evict_\\w+|no_allocate|\\d+B))");

  /** Finds the bytes of an access, and leaves their address in the thread. */
  @FunctionalInterface
  private interface Locator {
    Region locate(PtxThread thread, long[] registers);
  }

  private MemoryInstructions() {}

  static Step decode(Instruction in) {
    return switch (in.opcode()) {
      case "ld", "ldu", "st" -> transfer(in);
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
        in.choice(".L1", ".L2", ".L2::evict_last", ".L2::evict_normal");
        Pointer.of(in, in.space(), Pointer.operand(in));
        yield (thread, r) -> {};
      }
    };
  }

  private static Step transfer(Instruction in) {
    boolean store = in.opcode().equals("st");
    Space space = in.space();
    // Memory is sequentially consistent and has no caches, which satisfies every ordering and hint.
    String ordering = in.option(".weak", ".volatile", ".relaxed", store ? ".release" : ".acquire");
    if (in.flag(".mmio")) {
      if (!ordering.equals(".relaxed") || !in.flag(".sys")) {
        throw in.error("needs .relaxed.sys");
      }
    } else if (List.of(".relaxed", ".acquire", ".release").contains(ordering)) {
      in.choice(Atomics.scopes());
    }
    for (int i = 0; i < 3; i++) {
      in.take(text -> CACHE_HINT.matcher(text).matches() ? text : null);
    }
    boolean isCached = !store && space == Space.GLOBAL && in.flag(".nc");
    if (store && space == Space.CONST) {
      throw in.error("cannot write constant memory");
    }
    String vector = in.option(".v2", ".v4", ".v8");
    int count = vector.isEmpty() ? 1 : vector.charAt(2) - '0';
    Type type = in.type(STORABLE);
    Step step;
    if (store) {
      Locator locator = locator(in, space, count * type.size(), true);
      step = store(in, type, in.slots().elements(in.operand(), count), locator);
    } else {
      List<Operand> targets = in.slots().elements(in.operand(), count);
      int length = count * type.size();
      Locator locator = locator(in, space, length, false);
      step = load(in, type, targets, isCached ? throughCache(in, locator, length) : locator);
    }
    if (ordering.isEmpty() || ordering.equals(".weak")) {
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

  private static Step load(Instruction in, Type type, List<Operand> targets, Locator locator) {
    int size = type.size();
    int[] slots = new int[targets.size()];
    long[] masks = new long[targets.size()];
    for (int i = 0; i < slots.length; i++) {
      Symbol.Register register = in.slots().destination(targets.get(i), type, true);
      slots[i] = register.slot();
      masks[i] = register.type().mask;
    }
    in.requireDistinct(slots);
    return (thread, r) -> {
      Region region = locator.locate(thread, r);
      long address = thread.locatedAddress();
      for (int i = 0; i < slots.length; i++, address += size) {
        r[slots[i]] = type.extend(region.read(address, size)) & masks[i];
      }
    };
  }

  private static Step store(Instruction in, Type type, List<Operand> values, Locator locator) {
    int size = type.size();
    int[] slots = values.stream().mapToInt(value -> in.slots().source(value, type, true)).toArray();
    return (thread, r) -> {
      Region region = locator.locate(thread, r);
      long address = thread.locatedAddress();
      for (int i = 0; i < slots.length; i++, address += size) {
        region.write(address, size, r[slots[i]]);
      }
    };
  }

  private static Locator locator(Instruction in, Space space, int length, boolean store) {
    Operand.Address address = Pointer.operand(in);
    if (space == Space.PARAM
        && in.slots().symbol(address.base()) instanceof Symbol.Framed variable
        && variable.space() == space) {
      // A call's parameters are found without mapping them, which keeps calls cheap.
      return (thread, r) -> thread.locateInFrame(variable, address.offset(), length, store);
    }
    Pointer pointer = Pointer.of(in, space, address);
    return (thread, r) -> thread.locate(pointer.space(), pointer.address(r), length, store);
  }

  private static Step allocate(Instruction in) {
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
