package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Computes instructions whose operands are constants. Arithmetic takes undef and poison as zero, so
 * that folding does not delete code that relies on what hardware does.
 */
final class ConstantFolding {
  /** Longer vectors and aggregates are not worth copying for each instruction. */
  private static final int MAX_MEMBERS = 64;

  private static final int MAX_ADDRESS_STEPS = 16;

  private ConstantFolding() {}

  static @Nullable Constant fold(Instruction instruction, DataLayout layout) {
    if (instruction.is(Opcode.LOAD)) {
      return instruction.isSimple() ? load(instruction, layout) : null;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!(instruction.operand(i) instanceof Constant)) {
        return null;
      }
    }
    List<Constant> operands = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      operands.add((Constant) operand);
    }
    Opcode opcode = instruction.opcode();
    if (Types.memberCount(instruction.type()) > MAX_MEMBERS) {
      return null;
    }
    return switch (opcode) {
      case BITCAST -> reinterpret(operands.get(0), instruction.type(), layout);
      case EXTRACTVALUE -> extract(operands.get(0), instruction.indices());
      case EXTRACTELEMENT -> extract(operands.get(0), lane(operands.get(0), operands.get(1)));
      case INSERTVALUE -> insert(operands.get(0), operands.get(1), instruction.indices());
      case INSERTELEMENT ->
          insert(operands.get(0), operands.get(1), lane(operands.get(0), operands.get(2)));
      case SHUFFLEVECTOR -> shuffle(instruction, operands);
      case FREEZE -> {
        Constant value = defined(operands.get(0));
        yield bits(value, layout) != null && !(value.type() instanceof Type.Vector) ? value : null;
      }
      case ICMP, FCMP, FNEG -> lanewise(instruction, operands);
      default -> opcode.isBinary() || opcode.isCast() ? lanewise(instruction, operands) : null;
    };
  }

  private static boolean isUndefined(Constant constant) {
    return constant instanceof Constant.Undef || constant instanceof Constant.Poison;
  }

  private static Constant defined(Constant constant) {
    return isUndefined(constant) ? Constant.zero(constant.type()) : constant;
  }

  private static @Nullable Constant lanewise(Instruction instruction, List<Constant> operands) {
    boolean vector = instruction.type() instanceof Type.Vector;
    List<Constant> results = new ArrayList<>();
    for (int i = 0; i < Math.max(1, Types.memberCount(instruction.type())); i++) {
      List<Constant> scalars = new ArrayList<>();
      for (Constant operand : operands) {
        Constant scalar = vector ? Constant.member(operand, i) : operand;
        if (scalar == null) {
          return null;
        }
        scalars.add(defined(scalar));
      }
      Constant result = ScalarFolding.fold(instruction, scalars);
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    return vector ? new Constant.Aggregate(instruction.type(), results) : results.get(0);
  }

  /** A lane as a path, which is empty unless the lane is a number within the vector. */
  static List<Integer> lane(Value vector, Value index) {
    return index instanceof Constant.Int number
            && number.value().compareTo(BigInteger.valueOf(Types.memberCount(vector.type()))) < 0
        ? List.of(number.value().intValue())
        : List.of();
  }

  private static @Nullable Constant extract(Constant whole, List<Integer> path) {
    Constant member = path.isEmpty() ? null : Constant.member(whole, path.get(0));
    return member == null || path.size() == 1
        ? member
        : extract(member, path.subList(1, path.size()));
  }

  private static @Nullable Constant insert(Constant whole, Constant value, List<Integer> path) {
    if (path.isEmpty() || Types.memberCount(whole.type()) > MAX_MEMBERS) {
      return null;
    }
    List<Constant> members = new ArrayList<>();
    for (int i = 0; i < Types.memberCount(whole.type()); i++) {
      Constant member = Constant.member(whole, i);
      if (member != null && i == path.get(0)) {
        member = path.size() == 1 ? value : insert(member, value, path.subList(1, path.size()));
      }
      if (member == null) {
        return null;
      }
      members.add(member);
    }
    return new Constant.Aggregate(whole.type(), members);
  }

  private static @Nullable Constant shuffle(Instruction shuffle, List<Constant> operands) {
    long length = Types.memberCount(operands.get(0).type());
    List<Constant> lanes = new ArrayList<>();
    for (int index : shuffle.indices()) {
      Constant lane =
          index < 0
              ? new Constant.Undef(shuffle.type().scalar())
              : Constant.member(operands.get((int) (index / length)), index % length);
      if (lane == null) {
        return null;
      }
      lanes.add(lane);
    }
    return new Constant.Aggregate(shuffle.type(), lanes);
  }

  private static @Nullable Constant reinterpret(Constant constant, Type type, DataLayout layout) {
    BigInteger bits = bits(constant, layout);
    return isUndefined(constant)
        ? new Constant.Undef(type)
        : bits == null ? null : fromBits(bits, type, layout);
  }

  /** The bits of a number or a vector of numbers, in which lane 0 is where memory starts. */
  private static @Nullable BigInteger bits(@Nullable Constant constant, DataLayout layout) {
    Constant known = constant == null ? null : defined(constant);
    if (known instanceof Constant.Int integer) {
      return integer.value();
    }
    if (known instanceof Constant.Floating floating) {
      return floating.bits();
    }
    if (known == null
        || !(known.type() instanceof Type.Vector vector)
        || vector.length() > MAX_MEMBERS) {
      return null;
    }
    BigInteger all = BigInteger.ZERO;
    for (int i = vector.length() - 1; i >= 0; i--) {
      BigInteger lane =
          bits(Constant.member(known, layout.bytesBelow(i, 1, vector.length())), layout);
      if (lane == null) {
        return null;
      }
      all = all.shiftLeft((int) Types.primitiveBits(vector.element())).or(lane);
    }
    return all;
  }

  /** A number or a vector of numbers from the low bits. */
  private static Constant fromBits(BigInteger bits, Type type, DataLayout layout) {
    int width = (int) Types.primitiveBits(type.scalar());
    if (type instanceof Type.Vector vector) {
      List<Constant> lanes = new ArrayList<>();
      for (int i = 0; i < vector.length(); i++) {
        int lanesBelow = (int) layout.bytesBelow(i, 1, vector.length());
        lanes.add(fromBits(bits.shiftRight(lanesBelow * width), vector.element(), layout));
      }
      return new Constant.Aggregate(type, lanes);
    }
    Constant.Int low = new Constant.Int(new Type.Int(width), bits);
    return type instanceof Type.Floating floating
        ? new Constant.Floating(floating, low.value())
        : low;
  }

  /** A load at a constant offset from a constant whose initializer is final. */
  private static @Nullable Constant load(Instruction load, DataLayout layout) {
    Value base = load.pointer();
    long offset = 0;
    for (int i = 0; i < MAX_ADDRESS_STEPS && base instanceof Instruction derived; i++) {
      OptionalLong step = Addresses.step(derived, layout);
      if (step.isEmpty()) {
        return null;
      }
      offset += step.getAsLong();
      base = derived.operand(0);
    }
    if (!(base instanceof GlobalVariable table
        && table.isConstant()
        && !table.isExternallyInitialized()
        && !table.linkage().isInterposable())) {
      return null;
    }
    Type type = load.type();
    Constant initializer = table.initializer();
    if (initializer == null || Types.isAggregate(type)) {
      return null;
    }
    return new ConstantMemory(layout).read(initializer, offset, type);
  }

  /** Reads an initializer as bytes. */
  private record ConstantMemory(DataLayout layout) {
    @Nullable Constant read(Constant whole, long offset, Type type) {
      long size = layout.storeSize(type);
      if (offset < 0 || offset > layout.storeSize(whole.type()) - size) {
        return null;
      }
      if (whole.type().equals(type)) {
        return whole;
      }
      if (Types.isAggregate(whole.type())) {
        long index = Addresses.memberAt(whole.type(), offset, layout);
        Constant member = Constant.member(whole, index);
        Constant inside =
            member == null ? null : read(member, offset - layout.offset(whole.type(), index), type);
        return inside != null || size == 1 ? inside : assemble(whole, offset, type);
      }
      BigInteger bits = isNumbers(whole.type()) && isNumbers(type) ? bits(whole, layout) : null;
      int below = (int) layout.bytesBelow(offset, size, layout.storeSize(whole.type()));
      return bits == null ? null : fromBits(bits.shiftRight(8 * below), type, layout);
    }

    /** A value that spans several members. */
    private @Nullable Constant assemble(Constant whole, long offset, Type type) {
      long size = layout.storeSize(type);
      if (!isNumbers(type) || size > MAX_MEMBERS) {
        return null;
      }
      BigInteger all = BigInteger.ZERO;
      for (long i = size - 1; i >= 0; i--) {
        BigInteger next =
            bits(read(whole, offset + layout.bytesBelow(i, 1, size), Type.I8), layout);
        if (next == null) {
          return null;
        }
        all = all.shiftLeft(8).or(next);
      }
      return fromBits(all, type, layout);
    }

    private boolean isNumbers(Type type) {
      return !(type instanceof Type.Pointer) && Slice.isPlainBits(type, layout);
    }
  }
}
