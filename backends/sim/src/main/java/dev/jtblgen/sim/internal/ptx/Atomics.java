package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.Set;
import java.util.function.LongBinaryOperator;

/** Atomic operations. Each ends the thread's turn, so that locks make progress. */
final class Atomics {
  private Atomics() {}

  static DecodedInstruction decode(Instruction in) {
    boolean returns = in.opcode().equals("atom");
    if (!returns && in.flag(".async")) {
      return AsyncCopies.remoteStore(in);
    }
    MemoryOrder order = Orderings.ofAtomic(in, returns);
    Space space = in.space();
    String name = returns ? in.option(".exch", ".cas") : "";
    name = name.isEmpty() ? reductionName(in) : name;
    boolean compares = name.equals(".cas");
    boolean hasPolicy = in.cacheHints();
    int count = in.vectorLength();
    Type type = type(in, name);
    Instruction.Ternary update = update(in, name, type);
    // Devices flush subnormals when they add floats in global memory, but not in shared memory.
    Instruction.Ternary inGlobal =
        type == Type.F32 ? sum(type, FloatMode.of(in, type.format(), true)) : update;
    int[] d = returns ? in.destinations(type, count) : new int[0];
    Pointer pointer = Pointer.next(in, space);
    int[] b = in.sources(type, count);
    int[] c = compares ? in.sources(type, count) : b;
    in.skipCachePolicy(hasPolicy);
    Memories memories = in.program().memories();
    int size = Math.min(type.size(), Long.BYTES);
    return (thread, r) -> {
      long generic = pointer.address(r);
      Space actual = pointer.space() == Space.GENERIC ? memories.spaceOf(generic) : pointer.space();
      if (actual != Space.GLOBAL && !Space.CLUSTER.includes(actual)) {
        throw new Trap("an atomic operation on " + actual + " memory is undefined");
      }
      Region region = thread.locate(pointer.space(), generic, size * b.length, true);
      long address = thread.locatedAddress();
      long[] old = new long[b.length];
      boolean applies = true;
      for (int i = 0; i < old.length; i++) {
        old[i] = region.read(address + (long) i * size, size);
        applies &= !compares || old[i] == r[b[i]];
      }
      for (int i = 0; i < old.length; i++) {
        long value =
            (actual == Space.GLOBAL ? inGlobal : update)
                .apply(type.extend(old[i]), type.extend(r[b[i]]), r[c[i]]);
        thread.update(
            region, address + (long) i * size, size, applies ? value : old[i], order, compares);
      }
      for (int i = 0; i < d.length; i++) {
        r[d[i]] = old[i];
      }
      thread.pause();
    };
  }

  static String reductionName(Instruction in) {
    return in.choice(".add", ".min", ".max", ".and", ".or", ".xor", ".inc", ".dec");
  }

  static Type type(Instruction in, String name) {
    Set<Type> ordered = Type.with(Type.WORDS, Type.F16, Type.BF16, Type.F16X2, Type.BF16X2);
    return switch (name) {
      case ".add" -> in.type(Type.with(ordered, Type.F32, Type.F64));
      case ".min", ".max" -> in.type(ordered);
      case ".inc", ".dec" -> in.type(Type.U32);
      case ".cas" -> in.type(Type.with(Type.BITS, Type.B128));
      case ".exch" -> in.type(Type.B32, Type.B64, Type.B128);
      default -> in.type(Type.B32, Type.B64);
    };
  }

  private static Instruction.Ternary sum(Type type, FloatMode mode) {
    return onEachHalf(
        type, (a, b) -> mode.withPayload(mode.write(mode.read(a) + mode.read(b)), a, b, b));
  }

  private static Instruction.Ternary extreme(Type type, FloatMode mode, boolean least) {
    return onEachHalf(
        type, (a, b) -> mode.write(FloatMode.extreme(mode.read(a), mode.read(b), least, false)));
  }

  private static Instruction.Ternary onEachHalf(Type type, LongBinaryOperator operation) {
    return type.isPair()
        ? (a, b, c) -> operation.applyAsLong(a >>> 16, b >>> 16) << 16 | operation.applyAsLong(a, b)
        : (a, b, c) -> operation.applyAsLong(a, b);
  }

  /** The new value, from the old one and the operands, which are extended. */
  static Instruction.Ternary update(Instruction in, String name, Type type) {
    if (type.isFloat()) {
      FloatMode mode = FloatMode.of(in, type.format(), false);
      if (!in.flag(".noftz") && type.element().bits == 16 && !in.opcode().equals("cp")) {
        throw in.unsupported("needs .noftz");
      }
      return name.equals(".add") ? sum(type, mode) : extreme(type, mode, name.equals(".min"));
    }
    return switch (name) {
      case ".inc" -> (old, bound, c) -> old >= bound ? 0 : old + 1;
      case ".dec" -> (old, bound, c) -> old == 0 || old > bound ? bound : old - 1;
      case ".exch" -> (old, b, c) -> b;
      case ".cas" -> (old, expected, c) -> c;
      default -> {
        LongBinaryOperator reduce = reduction(name, type);
        yield (old, b, c) -> reduce.applyAsLong(old, b);
      }
    };
  }

  /** The integer operation with this modifier, on extended values. */
  static LongBinaryOperator reduction(String name, Type type) {
    return switch (name) {
      case ".add" -> Long::sum;
      case ".min" -> (a, b) -> type.compare(a, b) < 0 ? a : b;
      case ".max" -> (a, b) -> type.compare(a, b) > 0 ? a : b;
      case ".and" -> (a, b) -> a & b;
      case ".or" -> (a, b) -> a | b;
      default -> (a, b) -> a ^ b;
    };
  }
}
