package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Assigns the slots and bytes of a function's frames, and makes the frames. */
final class FrameLayout {
  private static final int MAX_BYTES = 1 << 23;

  private record ThreadValue(int slot, ToLongFunction<PtxThread> value) {}

  private record AddressOf(int slot, Symbol.FrameVariable variable) {}

  private final Map<Long, Integer> constants = new HashMap<>();
  private final Map<String, ThreadValue> threadValues = new LinkedHashMap<>();
  private final Map<Symbol.FrameVariable, AddressOf> addresses = new LinkedHashMap<>();
  private int slots;
  private int size;
  private @Nullable Fault refusal;
  private @Nullable Frame template;
  private long[] initial = new long[16];

  Symbol.Register newRegister(Type type, int lanes) {
    int first = slots;
    for (int lane = 0; lane < lanes * type.slots(); lane++) {
      newSlot(Garbage.of(slots) & type.mask);
    }
    return new Symbol.Register(type, lanes, first);
  }

  Symbol.FrameVariable newVariable(Declaration declaration, Space space) {
    int offset = size;
    if (declaration.isOpen()) {
      refuse(declaration.name().unsupported("jsim does not model arrays without a size here"));
    } else if (declaration.isTooLarge() || size + declaration.size() > MAX_BYTES) {
      refuse(declaration.name().unsupported("jsim allows a frame at most " + MAX_BYTES + " bytes"));
    } else {
      size += declaration.size();
    }
    return new Symbol.FrameVariable(
        declaration.quoted(), space, offset, declaration.size(), declaration.alignment());
  }

  /** Makes entering the function an error. */
  void refuse(Fault reason) {
    refusal = reason;
  }

  int constant(long value) {
    return constants.computeIfAbsent(value, this::newSlot);
  }

  /** The first of two slots that hold a constant of 128 bits. */
  int wideConstant(long low) {
    int first = newSlot(low);
    newSlot(0);
    return first;
  }

  /** A slot that nothing reads. */
  int sink() {
    return newSlot(0);
  }

  /** A slot that is filled on entry with something that is constant for a thread. */
  int threadValue(String name, ToLongFunction<PtxThread> value) {
    return threadValues.computeIfAbsent(name, unused -> new ThreadValue(newSlot(0), value)).slot();
  }

  /** A slot with a variable's address in local memory. Only such variables are mapped there. */
  int addressOf(Symbol.FrameVariable variable) {
    return addresses.computeIfAbsent(variable, key -> new AddressOf(newSlot(0), key)).slot();
  }

  Frame newFrame(PtxThread thread) {
    if (refusal != null) {
      throw refusal;
    }
    if (template == null) {
      template = new Frame(Arrays.copyOf(initial, slots), Garbage.bytes(size));
    }
    Frame frame = new Frame(template.registers.clone(), template.bytes.clone());
    for (ThreadValue special : threadValues.values()) {
      frame.registers[special.slot()] = special.value().applyAsLong(thread);
    }
    for (AddressOf address : addresses.values()) {
      Symbol.FrameVariable variable = address.variable();
      frame.registers[address.slot()] =
          thread
              .local()
              .allocate(
                  variable.name(),
                  frame.bytes,
                  variable.offset(),
                  variable.size(),
                  variable.alignment())
              .base();
    }
    return frame;
  }

  private int newSlot(long value) {
    if (slots == initial.length) {
      initial = Arrays.copyOf(initial, 2 * slots);
    }
    initial[slots] = value;
    return slots++;
  }
}
