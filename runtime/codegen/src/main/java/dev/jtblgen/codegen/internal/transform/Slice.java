package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Accesses to an alloca that overlap, and the one type in which a register can serve them all. */
final class Slice {
  private static final int MAX_INTEGER_BYTES = 16;

  private final List<AllocaUses.Access> accesses;
  private final DataLayout layout;
  private final long end;
  private final Type type;

  private Slice(List<AllocaUses.Access> accesses, long end, Type type, DataLayout layout) {
    this.accesses = accesses;
    this.end = end;
    this.type = type;
    this.layout = layout;
  }

  /** The slices by offset, of accesses in that order; null if one of them has no suitable type. */
  static @Nullable NavigableMap<Long, Slice> partition(
      List<AllocaUses.Access> accesses, DataLayout layout) {
    NavigableMap<Long, Slice> slices = new TreeMap<>();
    for (int next = 0; next < accesses.size(); ) {
      int first = next;
      long start = accesses.get(first).start();
      long end = accesses.get(first).end();
      for (next++; next < accesses.size() && accesses.get(next).start() < end; next++) {
        end = Math.max(end, accesses.get(next).end());
      }
      List<AllocaUses.Access> group = accesses.subList(first, next);
      Type type = commonType(group, end - start, layout);
      if (type == null) {
        return null;
      }
      slices.put(start, new Slice(group, end, type, layout));
    }
    return slices;
  }

  private static @Nullable Type commonType(
      List<AllocaUses.Access> group, long size, DataLayout layout) {
    Type whole = null;
    boolean uniform = true;
    boolean plain = true;
    for (AllocaUses.Access access : group) {
      Type type = access.instruction().accessType();
      boolean covers = access.end() - access.start() == size;
      if (covers
          && (whole == null || (type instanceof Type.Vector && !(whole instanceof Type.Vector)))) {
        whole = type;
      }
      uniform &= covers && type.equals(group.get(0).instruction().accessType());
      plain &= isPlainBits(type, layout);
    }
    if (uniform || !plain) {
      return uniform ? whole : null;
    }
    boolean vector = whole instanceof Type.Vector;
    long unit = whole != null && vector ? layout.storeSize(whole.scalar()) : size;
    boolean aligned = whole != null;
    for (AllocaUses.Access access : group) {
      aligned &= (access.start() - group.get(0).start()) % unit == 0;
      aligned &= (access.end() - access.start()) % unit == 0;
    }
    return aligned ? whole : size <= MAX_INTEGER_BYTES ? new Type.Int(8 * (int) size) : null;
  }

  /** Whether a value is exactly the bytes that it is stored as, and can be cast to an integer. */
  static boolean isPlainBits(Type type, DataLayout layout) {
    long bits = Types.primitiveBits(type.scalar());
    return type instanceof Type.Pointer
        || (bits > 0 && bits % 8 == 0 && layout.sizeInBits(type) <= Type.Int.MAX_BITS);
  }

  /** The same bits as another type of the same size. */
  static Value convert(IrBuilder builder, Value value, Type type, DataLayout layout) {
    if (value.type().equals(type)) {
      return value;
    }
    Type integer = new Type.Int((int) layout.sizeInBits(type));
    if (value.type() instanceof Type.Pointer) {
      return convert(builder, builder.cast(Opcode.PTRTOINT, value, integer), type, layout);
    }
    return type instanceof Type.Pointer
        ? builder.cast(Opcode.INTTOPTR, convert(builder, value, integer, layout), type)
        : builder.cast(Opcode.BITCAST, value, type);
  }

  long start() {
    return accesses.get(0).start();
  }

  long end() {
    return end;
  }

  Type type() {
    return type;
  }

  /** Gives the slice an alloca of its own, which is only ever loaded and stored as a whole. */
  void moveOutOf(Instruction original) {
    int space = ((Type.Pointer) original.type()).addressSpace();
    Instruction alloca = IrBuilder.before(original).alloca(type, 0, space);
    alloca.setName(original.name());
    for (AllocaUses.Access access : accesses) {
      Instruction instruction = access.instruction();
      IrBuilder builder = IrBuilder.before(instruction);
      long offset = access.start() - start();
      boolean whole = offset == 0 && access.end() == end;
      if (instruction.is(Opcode.LOAD)) {
        Value held = builder.load(type, alloca);
        Value part = whole ? held : extract(builder, held, offset, access.end() - access.start());
        instruction.replaceWith(convert(builder, part, instruction.type(), layout));
      } else {
        Value value = instruction.operand(0);
        builder.store(
            whole
                ? convert(builder, value, type, layout)
                : insert(builder, builder.load(type, alloca), value, offset),
            alloca);
        instruction.erase();
      }
    }
  }

  private Value extract(IrBuilder builder, Value held, long offset, long size) {
    if (!(type instanceof Type.Vector)) {
      Value shifted =
          builder.binary(Opcode.LSHR, held, Constant.integer(type, bitsBelow(offset, size)));
      return builder.resize(shifted, new Type.Int(8 * (int) size), false);
    }
    long unit = layout.storeSize(type.scalar());
    if (size == unit) {
      return builder.extractElement(held, lane(offset / unit));
    }
    List<Integer> lanes = new ArrayList<>();
    for (long at = offset; at < offset + size; at += unit) {
      lanes.add((int) (at / unit));
    }
    return builder.shuffle(held, new Constant.Undef(type), lanes);
  }

  private Value insert(IrBuilder builder, Value held, Value value, long offset) {
    int bits = (int) layout.sizeInBits(value.type());
    if (type instanceof Type.Int integer) {
      BigInteger field = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
      int shift = bitsBelow(offset, bits / 8);
      Value mask = new Constant.Int(integer, field.shiftLeft(shift).not());
      // This lets poison in one part spread to the rest, which is harmless: no pass exploits it.
      Value part = convert(builder, value, new Type.Int(bits), layout);
      Value moved =
          builder.binary(
              Opcode.SHL, builder.resize(part, type, false), Constant.integer(type, shift));
      return builder.binary(Opcode.OR, builder.binary(Opcode.AND, held, mask), moved);
    }
    Type element = type.scalar();
    long first = offset / layout.storeSize(element);
    int count = (int) (bits / layout.sizeInBits(element));
    Value lanes =
        convert(builder, value, count == 1 ? element : new Type.Vector(count, element), layout);
    Value result = held;
    for (int i = 0; i < count; i++) {
      Value member = count == 1 ? lanes : builder.extractElement(lanes, lane(i));
      result = builder.insertElement(result, member, lane(first + i));
    }
    return result;
  }

  private int bitsBelow(long offset, long size) {
    return 8 * (int) layout.bytesBelow(offset, size, end - start());
  }

  private static Value lane(long index) {
    return Constant.Int.of(Type.I32, index);
  }
}
