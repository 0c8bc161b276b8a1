package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.AddressSpace;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Location;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayList;
import java.util.List;

/** A decoded module, with the memory of its variables. */
final class Program {
  static final int RESERVED_SHARED_BYTES = 1024;
  private static final long FIRST_FUNCTION = 0x8000;
  private static final int FUNCTION_STRIDE = 16;

  private final Target target;
  private final long reservedShared;
  private final Memories memories;
  private final AddressSpace moduleLocals = Memories.newLocal();
  private final OpaqueTable opaques = new OpaqueTable();
  private final List<DecodedInstruction> steps = new ArrayList<>();
  private final List<Location> locations = new ArrayList<>();
  private final List<PtxFunction> functions = new ArrayList<>();

  Program(Target target) {
    this.target = target;
    this.memories = new Memories(target.addressBits() == 64);
    this.reservedShared =
        memories
            .of(Space.SHARED)
            .allocate("reserved shared memory", new byte[RESERVED_SHARED_BYTES], 1024)
            .base();
  }

  /** The address of the shared memory that the driver keeps for libraries. */
  long reservedShared() {
    return reservedShared;
  }

  Target target() {
    return target;
  }

  Memories memories() {
    return memories;
  }

  OpaqueTable opaques() {
    return opaques;
  }

  List<DecodedInstruction> steps() {
    return steps;
  }

  List<Location> locations() {
    return locations;
  }

  List<PtxFunction> functions() {
    return functions;
  }

  void add(DecodedInstruction step, Location location) {
    steps.add(step);
    locations.add(location);
  }

  PtxFunction addFunction(Token name, boolean kernel) {
    long address = FIRST_FUNCTION + (long) FUNCTION_STRIDE * functions.size();
    PtxFunction function = new PtxFunction(name, kernel, address);
    functions.add(function);
    return function;
  }

  PtxFunction functionAt(long address) {
    long index = (address - FIRST_FUNCTION) / FUNCTION_STRIDE;
    if (index < 0 || index >= functions.size() || functions.get((int) index).address() != address) {
      throw new Trap("call to 0x%x, which is not the address of a function".formatted(address));
    }
    return functions.get((int) index);
  }

  /** For local memory this is only the layout of module variables, which each thread copies. */
  AddressSpace space(Space space) {
    return space == Space.LOCAL ? moduleLocals : memories.of(space);
  }

  Region allocate(Space space, Declaration declaration, byte[] bytes) {
    try {
      return space(space).allocate(declaration.quoted(), bytes, declaration.alignment());
    } catch (Trap full) {
      throw declaration.name().error(full.reason());
    }
  }

  /** Local memory for a new thread. */
  AddressSpace newLocalMemory() {
    AddressSpace local = Memories.newLocal();
    for (Region variable : moduleLocals.regions()) {
      int alignment = (int) Long.lowestOneBit(variable.base());
      local.allocate(variable.name(), Garbage.bytes(variable.size()), alignment);
    }
    return local;
  }
}
