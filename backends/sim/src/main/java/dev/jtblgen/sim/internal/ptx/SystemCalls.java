package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.AddressSpace;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;

/** The functions that the driver supplies. */
final class SystemCalls {
  private static final int MAX_ALLOCATION = 8 << 20;
  private static final int MAX_OUTPUT = 64 << 20;

  private SystemCalls() {}

  static void call(String name, CallSite site, PtxThread thread) {
    long result =
        switch (name) {
          case "vprintf" -> print(thread, arguments(name, site, thread, 2));
          case "malloc" -> allocate(thread, arguments(name, site, thread, 1)[0]);
          case "free" -> free(thread, arguments(name, site, thread, 1)[0]);
          case "__assertfail" -> {
            long[] values = arguments(name, site, thread, 5);
            throw new Trap(
                "assertion '%s' failed at %s:%d"
                    .formatted(
                        Printf.string(thread, values[0]),
                        Printf.string(thread, values[1]),
                        values[2]));
          }
          default -> throw new Trap("'" + name + "' is declared but not defined");
        };
    for (ArgumentLocation place : site.results()) {
      requireScalar(name, place);
      place.write(thread.frame(), result);
    }
  }

  private static long[] arguments(String name, CallSite site, PtxThread thread, int count) {
    if (site.arguments().size() != count) {
      throw new Trap("'" + name + "' takes " + count + " arguments");
    }
    site.arguments().forEach(place -> requireScalar(name, place));
    return site.arguments().stream().mapToLong(place -> place.read(thread.frame())).toArray();
  }

  private static void requireScalar(String name, ArgumentLocation place) {
    if (!place.inRegister() && place.size() != 4 && place.size() != 8) {
      throw new Trap("'" + name + "' takes and returns only 32- and 64-bit values");
    }
  }

  private static long print(PtxThread thread, long[] arguments) {
    if (thread.device().output().length() > MAX_OUTPUT) {
      throw new Trap(
          "runaway loop: the kernel has printed more than " + MAX_OUTPUT + " characters");
    }
    return new Printf(thread, arguments[1]).print(arguments[0], thread.device().output());
  }

  private static long allocate(PtxThread thread, long size) {
    if (Long.compareUnsigned(size, MAX_ALLOCATION) > 0) {
      return 0;
    }
    AddressSpace global = thread.device().program().memories().of(Space.GLOBAL);
    Region region = global.allocate("a block from malloc", Garbage.bytes((int) size), 16);
    thread.device().heap().put(region.base(), region);
    return region.base();
  }

  private static long free(PtxThread thread, long address) {
    Region region = thread.device().heap().remove(address);
    if (region != null) {
      Memories memories = thread.device().program().memories();
      memories.of(Space.GLOBAL).free(region);
      memories.globalStores().forget(region);
    } else if (address != 0) {
      throw new Trap("free of 0x%x, which is not a live result of malloc".formatted(address));
    }
    return 0;
  }
}
