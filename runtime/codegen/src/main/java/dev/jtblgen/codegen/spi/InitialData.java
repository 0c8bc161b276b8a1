package dev.jtblgen.codegen.spi;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The bytes that a variable starts with, and the addresses among them. */
public final class InitialData {
  private static final long LARGEST = 1 << 28;

  /**
   * The address of {@code target}, plus {@code addend}.
   *
   * @param type the type of the pointer, which says whether the address is generic
   */
  public record Address(Global target, long addend, Type type) {}

  private final ModuleLayout layout;
  private final Position place;
  private final int size;

  /** The bytes up to the last one that is not zero, since a large variable is mostly zeros. */
  private byte[] bytes = {};

  private int written;
  private final SortedMap<Integer, Address> addresses = new TreeMap<>();

  private InitialData(ModuleLayout layout, GlobalVariable variable) {
    this.layout = layout;
    this.place = variable.position();
    if (layout.sizeOf(variable) > LARGEST) {
      throw new IrException(place, "an initializer of more than 256 MiB is not supported");
    }
    this.size = (int) layout.sizeOf(variable);
  }

  /** Whatever is undefined, and all padding, is zero. */
  public static InitialData of(GlobalVariable variable, ModuleLayout layout) {
    InitialData data = new InitialData(layout, variable);
    Constant initializer = variable.initializer();
    if (initializer != null) {
      data.write(initializer, 0);
    }
    return data;
  }

  /** Whether an initializer leaves the variable's contents undefined. */
  public static boolean isUndefined(@Nullable Constant initializer) {
    return initializer == null
        || initializer instanceof Constant.Undef
        || initializer instanceof Constant.Poison;
  }

  public int size() {
    return size;
  }

  /** The offset from which there are only zeros, and no addresses. */
  public int startOfFinalZeros() {
    return Math.max(
        written, addresses.isEmpty() ? 0 : addresses.lastKey() + layout.pointer().bytes());
  }

  /** The number in {@code count} bytes, in the layout's order. Past the end there are zeros. */
  public long read(int offset, int count) {
    long value = 0;
    for (int index = 0; index < Math.min(count, bytes.length - offset); index++) {
      long shift = Byte.SIZE * layout.data().bytesBelow(index, 1, count);
      value |= shift < Long.SIZE ? Byte.toUnsignedLong(bytes[offset + index]) << shift : 0;
    }
    return value;
  }

  /** The addresses by their offsets. Their bytes read as zero. */
  public SortedMap<Integer, Address> addresses() {
    return Collections.unmodifiableSortedMap(addresses);
  }

  private void write(Constant constant, int offset) {
    Type type = constant.type();
    if (constant instanceof Constant.Int integer) {
      write(integer.value(), type, offset);
    } else if (constant instanceof Constant.Floating number) {
      write(number.bits(), type, offset);
    } else if (constant instanceof Constant.Aggregate || constant instanceof Constant.Bytes) {
      if (ModuleLayout.isBitVector(type)) {
        write(packed(constant), type, offset);
        return;
      }
      for (long index = 0; index < Types.memberCount(type); index++) {
        write(
            requireNonNull(Constant.member(constant, index)),
            offset + (int) layout.offset(type, index));
      }
    } else if (layout.hasOpenClBuiltins() && isCastOfNull(constant)) {
      // OpenCL converts null to null, whose bytes are zeros.
    } else if (constant instanceof Global || constant instanceof Constant.Expression) {
      Sum sum = evaluate(constant);
      if (sum.target() == null) {
        write(sum.number(), type, offset);
      } else {
        addresses.put(offset, new Address(sum.target(), sum.number().longValue(), sum.type()));
      }
    } else if (constant instanceof Constant.BlockAddress) {
      throw unsupported();
    }
  }

  private static boolean isCastOfNull(Constant constant) {
    return constant instanceof Constant.Expression cast
        && cast.opcode() == Opcode.ADDRSPACECAST
        && cast.operands().get(0) instanceof Constant.Null;
  }

  private void write(BigInteger value, Type type, int offset) {
    byte[] highestFirst = value.toByteArray();
    long count = layout.data().storeSize(type);
    for (int index = 0; Byte.SIZE * index < value.bitLength(); index++) {
      byte next = highestFirst[highestFirst.length - 1 - index];
      int place = offset + (int) layout.data().bytesBelow(index, 1, count);
      if (next != 0) {
        written = Math.max(written, place + 1);
        if (written > bytes.length) {
          bytes = Arrays.copyOf(bytes, (int) Math.min(size, 2L * written));
        }
        bytes[place] = next;
      }
    }
  }

  private BigInteger packed(Constant vector) {
    int width = (int) layout.data().sizeInBits(vector.type().scalar());
    BigInteger bits = BigInteger.ZERO;
    long count = Types.memberCount(vector.type());
    for (int lane = 0; lane < count; lane++) {
      Constant member = requireNonNull(Constant.member(vector, lane));
      if (member instanceof Constant.Int number) {
        int lanesBelow = (int) layout.data().bytesBelow(lane, 1, count);
        bits = bits.or(number.value().shiftLeft(lanesBelow * width));
      } else if (!isUndefined(member)) {
        throw unsupported();
      }
    }
    return bits;
  }

  /** A number, or an address plus a number. {@code type} is the pointer type of the address. */
  private record Sum(@Nullable Global target, BigInteger number, Type type) {
    Sum plus(BigInteger more) {
      return new Sum(target, number.add(more), type);
    }
  }

  private Sum evaluate(Constant constant) {
    Type type = constant.type();
    Sum sum;
    if (constant instanceof Global global) {
      sum = new Sum(global, BigInteger.ZERO, type);
    } else if (constant instanceof Constant.Int integer) {
      sum = new Sum(null, integer.value(), type);
    } else if (constant instanceof Constant.Null || isUndefined(constant)) {
      sum = new Sum(null, BigInteger.ZERO, type);
    } else if (constant instanceof Constant.Expression expression) {
      sum = compute(expression);
    } else {
      throw unsupported();
    }
    if (!(type instanceof Type.Int || type instanceof Type.Pointer)) {
      throw unsupported();
    }
    Type.Int width = new Type.Int((int) layout.data().sizeInBits(type));
    long addressBits =
        layout.spaces().isFlat() ? layout.data().sizeInBits(sum.type()) : layout.pointer().bits();
    if (sum.target() != null && width.bits() != addressBits) {
      throw unsupported();
    }
    Constant.Int wrapped = new Constant.Int(width, sum.number());
    return new Sum(
        sum.target(), sum.target() == null ? wrapped.value() : wrapped.signed(), sum.type());
  }

  private Sum compute(Constant.Expression expression) {
    List<Constant> operands = expression.operands();
    Sum first = evaluate(operands.get(0));
    switch (expression.opcode()) {
      case BITCAST, INTTOPTR, PTRTOINT, TRUNC -> {
        return first;
      }
      case ADDRSPACECAST -> {
        if (first.target() != null || first.number().signum() == 0) {
          return new Sum(first.target(), first.number(), expression.type());
        }
      }
      case GETELEMENTPTR -> {
        long step =
            layout
                .data()
                .constantOffset(expression.elementType(), operands.subList(1, operands.size()))
                .orElseThrow(this::unsupported);
        return first.plus(BigInteger.valueOf(step));
      }
      case ADD -> {
        Sum second = evaluate(operands.get(1));
        if (first.target() == null || second.target() == null) {
          return first.target() == null ? second.plus(first.number()) : first.plus(second.number());
        }
      }
      case SUB -> {
        Sum second = evaluate(operands.get(1));
        if (second.target() == null) {
          return first.plus(second.number().negate());
        }
        if (second.target().equals(first.target()) && second.type().equals(first.type())) {
          return new Sum(null, first.number().subtract(second.number()), expression.type());
        }
      }
      default -> {}
    }
    throw unsupported();
  }

  private IrException unsupported() {
    return new IrException(
        place, "an initializer may hold only numbers, and addresses with a constant offset");
  }
}
