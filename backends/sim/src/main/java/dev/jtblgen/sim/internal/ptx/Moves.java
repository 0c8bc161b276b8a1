package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/** Moves, packing, and the conversion of addresses. */
final class Moves {
  private static final Set<Type> MOVABLE = Type.with(Type.VALUES, Type.PRED, Type.B128);

  private Moves() {}

  static DecodedInstruction decode(Instruction in) {
    if (in.opcode().equals("mov")) {
      return move(in);
    }
    Space space = in.space();
    if (space == Space.GENERIC) {
      throw in.error("needs a state space");
    }
    Memories memories = in.program().memories();
    if (in.opcode().equals("isspacep")) {
      int p = in.destination(Type.PRED);
      int a = in.slots().register(in.operand()).slot();
      return (thread, r) -> r[p] = memories.isInWindow(r[a], space) ? 1 : 0;
    }
    boolean toSpace = in.flag(".to");
    Type type = in.type(Type.U32, Type.U64);
    int d = in.destination(type);
    Operand source = in.operand();
    Space actual = toSpace ? null : Pointer.spaceOf(in.slots().symbol(source));
    // A device function's parameter is in local memory once its address is taken.
    boolean spilled = in.slots().symbol(source) instanceof Symbol.FrameVariable;
    if (spilled && space == Space.PARAM) {
      throw source.token().error("'cvta.param' takes only a kernel's parameter");
    }
    if (actual != null && !space.includes(actual) && !(spilled && space == Space.LOCAL)) {
      throw source.token().error("'" + source.token().text() + "' is in " + actual + " memory");
    }
    long window = memories.window(space);
    if (toSpace || (space == Space.GLOBAL && actual == null)) {
      // The result is undefined for an address in another space.
      int a = in.slots().source(source, type);
      return (thread, r) ->
          r[d] = (memories.isInWindow(r[a], space) ? r[a] - window : Garbage.of(r[a])) & type.mask;
    }
    return copy(in, type, d, source, window);
  }

  private static DecodedInstruction move(Instruction in) {
    String vector = in.option(".v2", ".v4");
    Type type = in.type(MOVABLE);
    Slots slots = in.slots();
    List<Operand> targets = slots.elements(in.operand());
    Operand source = in.operand();
    List<Operand> sources = slots.elements(source);
    int count = Math.max(targets.size(), sources.size());
    if (type == Type.PRED && targets.size() == 1 && slots.symbol(source) != null) {
      int p = slots.destination(targets.get(0), type);
      Slots.Condition condition = slots.condition(source);
      return (thread, r) -> r[p] = condition.holds(r) ? 1 : 0;
    }
    if (type == Type.B128) {
      return moveWide(in, targets, sources);
    }
    if (!vector.isEmpty()) {
      return moveVector(in, type, vector.charAt(2) - '0', targets, sources);
    }
    if (targets.size() == 1 && sources.size() == 1) {
      return copy(in, type, slots.destination(targets.get(0), type), sources.get(0), 0);
    }
    if (!type.isUntyped()
        || Math.min(targets.size(), sources.size()) != 1
        || (count != 2 && count != 4)
        || type.bits / count < 8) {
      throw in.error("cannot pack or unpack these operands");
    }
    Type part = type.resized(type.bits / count);
    if (targets.size() == 1) {
      int d = slots.destination(targets.get(0), type);
      int[] parts = sources.stream().mapToInt(item -> slots.source(item, part)).toArray();
      return (thread, r) -> {
        long packed = 0;
        for (int i = 0; i < count; i++) {
          packed |= r[parts[i]] << (i * part.bits);
        }
        r[d] = packed;
      };
    }
    int a = slots.source(source, type);
    int[] parts = targets.stream().mapToInt(item -> slots.destination(item, part)).toArray();
    in.requireDistinct(parts);
    return (thread, r) -> {
      for (int i = 0; i < count; i++) {
        r[parts[i]] = (r[a] >>> (i * part.bits)) & part.mask;
      }
    };
  }

  /** Copies, packs or unpacks 128 bits, a word at a time. */
  private static DecodedInstruction moveWide(
      Instruction in, List<Operand> targets, List<Operand> sources) {
    int[] to = wideSlots(in, targets, in.slots()::destination);
    int[] from = wideSlots(in, sources, in.slots()::source);
    int toWords = 4 / to.length;
    int fromWords = 4 / from.length;
    return (thread, r) -> {
      long[] parts = new long[to.length];
      for (int word = 0; word < 4; word++) {
        long value = (r[from[word / fromWords]] >>> (32 * (word % fromWords))) & Type.B32.mask;
        parts[word / toWords] |= value << (32 * (word % toWords));
      }
      for (int i = 0; i < to.length; i++) {
        r[to[i]] = parts[i];
      }
    };
  }

  private static int[] wideSlots(
      Instruction in, List<Operand> parts, ToIntBiFunction<Operand, Type> slot) {
    if (parts.size() == 1) {
      int low = slot.applyAsInt(parts.get(0), Type.B128);
      return new int[] {low, low + 1};
    }
    if (parts.size() != 2 && parts.size() != 4) {
      throw in.error("cannot pack or unpack these operands");
    }
    Type part = Type.B128.resized(128 / parts.size());
    return parts.stream().mapToInt(item -> slot.applyAsInt(item, part)).toArray();
  }

  private static DecodedInstruction moveVector(
      Instruction in, Type type, int count, List<Operand> targets, List<Operand> sources) {
    if (sources.size() == 1 && SpecialRegisters.exists(sources.get(0).token().text())) {
      Token vector = sources.get(0).token();
      int[] to = targets.stream().mapToInt(item -> in.slots().destination(item, type)).toArray();
      int[] from =
          Stream.of(".x", ".y", ".z", ".w")
              .mapToInt(
                  axis ->
                      SpecialRegisters.slot(new Operand.Name(vector, axis, false, 0), in.slots())
                          .orElseThrow(() -> in.error("needs a vector")))
              .toArray();
      return (thread, r) -> {
        for (int i = 0; i < Math.min(to.length, from.length); i++) {
          r[to[i]] = r[from[i]];
        }
      };
    }
    if (targets.size() != count || sources.size() != count) {
      throw in.error("needs two vectors of " + count + " elements");
    }
    int[] to = targets.stream().mapToInt(item -> in.slots().destination(item, type)).toArray();
    in.requireDistinct(to);
    int[] from = sources.stream().mapToInt(item -> in.slots().source(item, type)).toArray();
    return (thread, r) -> {
      long[] values = new long[count];
      Arrays.setAll(values, i -> r[from[i]]);
      for (int i = 0; i < count; i++) {
        r[to[i]] = values[i];
      }
    };
  }

  /** Copies a value or an address, and adds a constant to it. */
  private static DecodedInstruction copy(
      Instruction in, Type type, int d, Operand source, long addend) {
    Slots slots = in.slots();
    long mask = type.mask;
    if (SpecialRegisters.isClock(source, slots)) {
      return (thread, r) -> r[d] = thread.device().tick() & mask;
    }
    Symbol symbol = slots.symbol(source);
    int a;
    long offset;
    if (source instanceof Operand.Name name
        && symbol != null
        && !(symbol instanceof Symbol.Register)) {
      a = Pointer.addressSlot(name.token(), symbol, slots.layout());
      offset = addend + name.offset();
    } else {
      a = SpecialRegisters.slot(source, slots).orElseGet(() -> slots.source(source, type));
      offset = addend;
    }
    return (thread, r) -> r[d] = (r[a] + offset) & mask;
  }
}
