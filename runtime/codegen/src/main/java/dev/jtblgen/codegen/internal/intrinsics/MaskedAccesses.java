package dev.jtblgen.codegen.internal.intrinsics;

import static dev.jtblgen.codegen.internal.intrinsics.IntrinsicCall.NOTHING;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The intrinsics that touch memory. A lane that is turned off is skipped by a branch. */
final class MaskedAccesses {
  /** Where a lane lies. The lanes are asked for in order, each once. */
  private interface Addresses {
    Address of(int lane);
  }

  private record Address(Value pointer, long alignment) {}

  private final IntrinsicCall call;
  private final IrBuilder builder;

  MaskedAccesses(IntrinsicCall call) {
    this.call = call;
    this.builder = call.builder;
  }

  /** Null for an intrinsic of another kind. */
  @Nullable Value expand(String name) {
    return switch (name) {
      case "masked.load", "masked.gather", "masked.expandload" -> maskedLoad(name);
      case "masked.store", "masked.scatter", "masked.compressstore" -> maskedStore(name);
      case "vp.load", "vp.gather", "vp.strided.load" -> {
        Type type = call.type();
        List<Value> active = call.activeLanes(call.length(type));
        yield load(name, 0, predicatedAlignment(name, 0, type), active, new Constant.Poison(type));
      }
      case "vp.store", "vp.scatter", "vp.strided.store" -> {
        Type type = call.argument(0).type();
        List<Value> active = call.activeLanes(call.length(type));
        yield store(name, predicatedAlignment(name, 1, type), active);
      }
      case "vp.load.ff" -> loadFirstLane();
      case "vector.histogram.add",
          "vector.histogram.uadd.sat",
          "vector.histogram.umax",
          "vector.histogram.umin" ->
          histogram(name.substring("vector.histogram.".length()));
      case "memset.pattern" -> fill();
      case "load.relative" -> {
        Value entry = builder.getElementPointer(Type.I8, call.pointer(0), call.integer(1));
        Value offset = builder.load(Type.I32, entry, Integer.BYTES);
        yield builder.getElementPointer(Type.I8, call.pointer(0), offset);
      }
      default -> null;
    };
  }

  /** Before LLVM 22, the alignment is an argument after the pointer. */
  private boolean hasAlignmentArgument() {
    return call.arguments().size() == 4;
  }

  private long maskedAlignment(int pointer, Type vector) {
    if (!hasAlignmentArgument()) {
      return call.alignment(pointer, 1);
    }
    int stated = call.constant(pointer + 1, 0, Integer.MAX_VALUE);
    if (Integer.bitCount(stated) > 1) {
      throw call.refuse("the alignment " + stated + " is not a power of two");
    }
    return stated == 0 ? call.layout.alignment(vector.scalar()) : stated;
  }

  private long predicatedAlignment(String name, int pointer, Type vector) {
    return call.alignment(
        pointer, call.layout.alignment(isContiguous(name) ? vector : vector.scalar()));
  }

  private Value maskedLoad(String name) {
    int mask = hasAlignmentArgument() ? 2 : 1;
    List<Value> active = call.mask(mask, call.length(call.type()));
    Value otherwise = call.argument(mask + 1, call.type());
    return load(name, 0, maskedAlignment(0, call.type()), active, otherwise);
  }

  private Value maskedStore(String name) {
    Type type = call.argument(0).type();
    List<Value> active = call.mask(hasAlignmentArgument() ? 3 : 2, call.length(type));
    return store(name, maskedAlignment(1, type), active);
  }

  private static boolean isContiguous(String name) {
    return switch (name) {
      case "masked.load", "masked.store", "vp.load", "vp.store" -> true;
      default -> false;
    };
  }

  /** Whether all lanes share one condition, so that a single access can move the whole vector. */
  private static boolean isWhole(String name, List<Value> active) {
    return isContiguous(name) && Collections.frequency(active, active.get(0)) == active.size();
  }

  private Value load(String name, int at, long alignment, List<Value> active, Value otherwise) {
    Type type = otherwise.type();
    if (isWhole(name, active)) {
      return call.when(
          active.get(0), () -> builder.load(type, call.pointer(at), alignment), otherwise);
    }
    Addresses addresses = addresses(name, at, type.scalar(), alignment, active);
    List<Value> lanes = new ArrayList<>(call.lanes(otherwise));
    for (int lane = 0; lane < lanes.size(); lane++) {
      Address address = addresses.of(lane);
      Supplier<Value> read =
          () -> builder.load(type.scalar(), address.pointer(), address.alignment());
      lanes.set(lane, call.when(active.get(lane), read, lanes.get(lane)));
    }
    return call.vectorOf(lanes);
  }

  private Value store(String name, long alignment, List<Value> active) {
    Value vector = call.argument(0);
    if (isWhole(name, active)) {
      return call.when(
          active.get(0), () -> builder.store(vector, call.pointer(1), alignment), NOTHING);
    }
    Addresses addresses = addresses(name, 1, vector.type().scalar(), alignment, active);
    List<Value> lanes = call.lanes(vector);
    for (int lane = 0; lane < lanes.size(); lane++) {
      Address address = addresses.of(lane);
      Value value = lanes.get(lane);
      Supplier<Value> write = () -> builder.store(value, address.pointer(), address.alignment());
      call.when(active.get(lane), write, NOTHING);
    }
    return NOTHING;
  }

  private Addresses addresses(
      String name, int at, Type element, long alignment, List<Value> active) {
    if (name.endsWith("gather") || name.endsWith("scatter")) {
      List<Value> pointers = pointers(at, active.size());
      return lane -> new Address(pointers.get(lane), alignment);
    }
    Value base = call.pointer(at);
    if (isContiguous(name)) {
      long bits = call.layout.sizeInBits(element);
      if (bits % Byte.SIZE != 0) {
        throw call.refuse("a masked access needs lanes that are whole bytes");
      }
      return lane -> {
        long offset = lane * bits / Byte.SIZE;
        return new Address(
            builder.getElementPointer(Type.I8, base, IntrinsicCall.number(offset)),
            Alignments.atOffset(alignment, offset));
      };
    }
    long size = call.layout.allocationSize(element);
    Value[] next = {base};
    return lane -> {
      Value step =
          name.startsWith("vp.strided.")
              ? call.integer(at + 1)
              : call.select(active.get(lane), IntrinsicCall.number(size), IntrinsicCall.number(0));
      Address address = new Address(next[0], Alignments.atOffset(alignment, size));
      next[0] = builder.getElementPointer(Type.I8, next[0], step);
      return address;
    };
  }

  private List<Value> pointers(int at, int count) {
    Type type = call.argument(at).type();
    call.require(call.length(type) == count && type.scalar() instanceof Type.Pointer);
    return call.lanes(call.argument(at));
  }

  /** Only the first lane is sure to be readable, and the intrinsic may stop after that lane. */
  private Value loadFirstLane() {
    call.require(call.type() instanceof Type.Struct pair && pair.fields().size() == 2);
    Type type = Types.member(call.type(), 0);
    List<Value> active = new ArrayList<>(call.activeLanes(call.length(type)));
    Collections.fill(active.subList(1, active.size()), Constant.FALSE);
    long alignment = call.alignment(0, call.layout.alignment(type.scalar()));
    Value vector = load("vp.load", 0, alignment, active, new Constant.Poison(type));
    Value count = call.intrinsic("umin", call.argument(2, Type.I32), IntrinsicCall.number(1));
    return builder.insertValue(
        builder.insertValue(new Constant.Poison(call.type()), vector, 0), count, 1);
  }

  /** The lanes go in order, since several may name one bucket. */
  private Value histogram(String operation) {
    int count = call.length(call.argument(0).type());
    List<Value> buckets = pointers(0, count);
    List<Value> active = call.mask(2, count);
    Value amount = call.integer(1);
    for (int lane = 0; lane < count; lane++) {
      Value bucket = buckets.get(lane);
      Supplier<Value> update =
          () -> {
            Value old = builder.load(amount.type(), bucket);
            return builder.store(
                operation.equals("add")
                    ? builder.binary(Opcode.ADD, old, amount)
                    : call.intrinsic(operation, old, amount),
                bucket);
          };
      call.when(active.get(lane), update, NOTHING);
    }
    return NOTHING;
  }

  private Value fill() {
    Value pattern = call.argument(1);
    call.require(call.layout.isSized(pattern.type()));
    Value count = builder.resize(call.integer(2), Type.I64, false);
    long alignment =
        Alignments.atOffset(call.alignment(0, 1), call.layout.allocationSize(pattern.type()));
    Constant zero = Constant.zero(Type.I64);

    BasicBlock before = call.openBlock();
    BasicBlock after = before.addBlockAfter("fill.after");
    BasicBlock body = before.addBlockAfter("fill.loop");
    builder.branch(builder.compare(Predicate.NE, count, zero), body, after);
    builder.moveToEnd(body);
    Instruction index = builder.phi(Type.I64);
    Value address = builder.getElementPointer(pattern.type(), call.pointer(0), index);
    Instruction store = builder.store(pattern, address, alignment);
    if (call.constant(3, 0, 1) == 1) {
      store.addFlag(Flag.VOLATILE);
    }
    Value next = builder.binary(Opcode.ADD, index, Constant.integer(Type.I64, 1));
    builder.branch(builder.compare(Predicate.NE, next, count), body, after);
    index.addIncoming(zero, before);
    index.addIncoming(next, body);
    builder.moveToEnd(after);
    return NOTHING;
  }
}
