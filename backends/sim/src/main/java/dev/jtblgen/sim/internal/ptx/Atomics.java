package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.function.LongBinaryOperator;

/** Atomic operations and fences. Each ends the thread's turn, so that locks make progress. */
final class Atomics {
  private Atomics() {}

  static Step decode(Instruction in) {
    if (in.opcode().equals("membar")) {
      in.choice(".cta", ".gl", ".sys");
      return (thread, r) -> thread.pause();
    }
    if (in.opcode().equals("fence")) {
      in.option(".sc", ".acq_rel", ".acquire", ".release");
      in.option(".sync_restrict::shared::cta", ".sync_restrict::shared::cluster");
      in.choice(scopes());
      return (thread, r) -> thread.pause();
    }
    boolean returns = in.opcode().equals("atom");
    if (in.option(".relaxed", ".release").isEmpty() && returns) {
      in.option(".acquire", ".acq_rel");
    }
    in.option(scopes());
    Space space = in.space();
    String name =
        returns
            ? in.choice(
                ".add", ".min", ".max", ".and", ".or", ".xor", ".inc", ".dec", ".exch", ".cas")
            : in.choice(".add", ".min", ".max", ".and", ".or", ".xor", ".inc", ".dec");
    Type type =
        switch (name) {
          case ".add" ->
              in.type(
                  Type.with(
                      Type.WORDS,
                      Type.F16,
                      Type.BF16,
                      Type.F16X2,
                      Type.BF16X2,
                      Type.F32,
                      Type.F64));
          case ".min", ".max" -> in.type(Type.WORDS);
          case ".inc", ".dec" -> in.type(Type.U32);
          case ".cas" -> in.type(Type.BITS);
          default -> in.type(Type.B32, Type.B64);
        };
    Instruction.Ternary update = update(in, name, type);
    // Devices flush subnormals when they add floats in global memory, but not in shared memory.
    Instruction.Ternary inGlobal =
        type == Type.F32 ? sum(type, FloatMode.of(in, type.format(), true)) : update;
    int d = returns ? in.destination(type) : in.slots().layout().sink();
    Pointer pointer = Pointer.of(in, space, Pointer.operand(in));
    int b = in.source(type);
    int c = name.equals(".cas") ? in.source(type) : b;
    Memories memories = in.program().memories();
    int size = type.size();
    return (thread, r) -> {
      long address = pointer.address(r);
      Space actual = pointer.space() == Space.GENERIC ? memories.spaceOf(address) : pointer.space();
      if (actual != Space.GLOBAL && actual != Space.SHARED) {
        throw new Trap("an atomic operation on " + actual + " memory is undefined");
      }
      Region region = thread.locate(pointer.space(), address, size, true);
      long old = region.read(thread.locatedAddress(), size);
      long value =
          (actual == Space.GLOBAL ? inGlobal : update)
              .apply(type.extend(old), type.extend(r[b]), r[c]);
      region.write(thread.locatedAddress(), size, value);
      r[d] = old;
      thread.pause();
    };
  }

  static String[] scopes() {
    return new String[] {".cta", ".cluster", ".gpu", ".sys"};
  }

  private static Instruction.Ternary sum(Type type, FloatMode mode) {
    LongBinaryOperator add =
        (a, b) -> mode.withPayload(mode.write(mode.read(a) + mode.read(b)), a, b, b);
    return type.isPair()
        ? (a, b, c) -> add.applyAsLong(a >>> 16, b >>> 16) << 16 | add.applyAsLong(a, b)
        : (a, b, c) -> add.applyAsLong(a, b);
  }

  private static Instruction.Ternary update(Instruction in, String name, Type type) {
    if (type.isFloat()) {
      if (type.element().bits == 16) {
        in.choice(".noftz");
      }
      return sum(type, FloatMode.of(in, type.format(), false));
    }
    return switch (name) {
      case ".inc" -> (old, bound, c) -> old >= bound ? 0 : old + 1;
      case ".dec" -> (old, bound, c) -> old == 0 || old > bound ? bound : old - 1;
      case ".exch" -> (old, b, c) -> b;
      case ".cas" -> (old, expected, c) -> old == expected ? c : old;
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
