package dev.jtblgen.codegen.internal.intrinsics;

import static dev.jtblgen.codegen.internal.intrinsics.IntrinsicCall.number;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The intrinsics that move, search or count the lanes of vectors. */
final class LaneIntrinsics {
  private final IntrinsicCall call;
  private final IrBuilder builder;

  LaneIntrinsics(IntrinsicCall call) {
    this.call = call;
    this.builder = call.builder;
  }

  /** Null for an intrinsic of another kind. */
  @Nullable Value expand(String name) {
    if (name.startsWith("vector.interleave")) {
      return interleave();
    }
    if (name.startsWith("vector.deinterleave")) {
      return deinterleave();
    }
    return switch (name) {
      case "stepvector" -> {
        Type.Int element = new Type.Int(call.bits(call.type()));
        yield each(lane -> Constant.Int.of(element, lane));
      }
      case "vector.reverse" -> {
        List<Value> lanes = lanesLikeResult(0);
        yield each(lane -> lanes.get(lanes.size() - 1 - lane));
      }
      case "vector.splice" -> splice(Math.floorMod(call.constant(2, -size(), size() - 1), size()));
      case "vector.splice.left" -> splice(call.constant(2, 0, size()));
      case "vector.splice.right" -> splice(size() - call.constant(2, 0, size()));
      case "vector.extract" -> {
        List<Value> whole = call.lanes(call.argument(0));
        int start = call.constant(1, 0, whole.size() - size());
        yield each(lane -> whole.get(start + lane));
      }
      case "vector.insert" -> {
        List<Value> whole = lanesLikeResult(0);
        List<Value> part = call.lanes(call.argument(1));
        int start = call.constant(2, 0, size() - part.size());
        yield each(
            at -> at >= start && at < start + part.size() ? part.get(at - start) : whole.get(at));
      }
      case "vector.compress" -> compress();
      case "vector.extract.last.active" -> lastActive();
      case "vector.match" -> match();
      case "vector.partial.reduce.add" -> partialSums(Opcode.ADD);
      case "vector.partial.reduce.fadd" -> partialSums(Opcode.FADD);
      case "cttz.elts" -> {
        int count = call.length(call.argument(0).type());
        yield firstSet(Collections.nCopies(count, Constant.TRUE), number(count));
      }
      case "vp.cttz.elts" ->
          firstSet(call.activeLanes(call.length(call.argument(0).type())), call.argument(3));
      case "get.active.lane.mask" ->
          lanesBelow(call.intrinsic("usub.sat", call.integer(1), call.integer(0)), 1);
      case "get.vector.length" -> vectorLength();
      case "loop.dependence.raw.mask" -> independentLanes(true);
      case "loop.dependence.war.mask" -> independentLanes(false);
      case "vp.splat" -> each(lane -> call.argument(0));
      case "vp.select" -> builder.select(call.argument(0), call.argument(1), call.argument(2));
      case "vp.merge" -> {
        List<Value> chosen = call.below(call.mask(0, size()), call.argument(3, Type.I32));
        yield builder.select(call.vectorOf(chosen), call.argument(1), call.argument(2));
      }
      case "vp.reverse" ->
          each(
              lane ->
                  builder.extractElement(
                      call.argument(0),
                      builder.binary(Opcode.SUB, call.argument(2), number(lane + 1))));
      case "vp.splice" -> spliceAtLength();
      default -> null;
    };
  }

  /** The length of the result. */
  private int size() {
    return call.length(call.type());
  }

  private List<Value> lanesLikeResult(int index) {
    return call.lanes(call.argument(index, call.type()));
  }

  private Value each(IntFunction<Value> lane) {
    return call.vectorOf(IntStream.range(0, size()).mapToObj(lane).toList());
  }

  private Value splice(int start) {
    List<Integer> lanes = IntStream.range(start, start + size()).boxed().toList();
    return builder.shuffle(call.argument(0, call.type()), call.argument(1, call.type()), lanes);
  }

  private Value spliceAtLength() {
    int offset = call.constant(2, -size(), size());
    Value length = call.argument(4, Type.I32);
    Value start = offset < 0 ? builder.binary(Opcode.ADD, length, number(offset)) : number(offset);
    return each(
        lane -> {
          Value at = builder.binary(Opcode.ADD, start, number(lane));
          return builder.select(
              builder.compare(Predicate.ULT, at, length),
              builder.extractElement(call.argument(0), at),
              builder.extractElement(call.argument(1), builder.binary(Opcode.SUB, at, length)));
        });
  }

  private Value interleave() {
    List<List<Value>> parts = call.arguments().stream().map(call::lanes).toList();
    call.require(
        !parts.isEmpty() && parts.stream().allMatch(it -> it.size() * parts.size() == size()));
    return each(lane -> parts.get(lane % parts.size()).get(lane / parts.size()));
  }

  private Value deinterleave() {
    Value whole = call.argument(0);
    int length = call.length(whole.type());
    int count = call.type() instanceof Type.Struct parts ? parts.fields().size() : 0;
    call.require(count > 0 && length % count == 0);
    Value result = new Constant.Poison(call.type());
    for (int part = 0; part < count; part++) {
      List<Integer> lanes =
          IntStream.iterate(part, at -> at < length, at -> at + count).boxed().toList();
      result = builder.insertValue(result, builder.shuffle(whole, whole, lanes), part);
    }
    return result;
  }

  private Value compress() {
    List<Value> lanes = lanesLikeResult(0);
    List<Value> active = call.mask(1, size());
    Value result = call.argument(2, call.type());
    Value next = number(0);
    for (int lane = 0; lane < size(); lane++) {
      Value isActive = active.get(lane);
      result = call.select(isActive, builder.insertElement(result, lanes.get(lane), next), result);
      next = builder.binary(Opcode.ADD, next, builder.resize(isActive, Type.I32, false));
    }
    return result;
  }

  private Value lastActive() {
    List<Value> lanes = call.lanes(call.argument(0));
    List<Value> active = call.mask(1, lanes.size());
    Value result = call.argument(2);
    for (int lane = 0; lane < lanes.size(); lane++) {
      result = call.select(active.get(lane), lanes.get(lane), result);
    }
    return result;
  }

  private Value match() {
    Value searched = call.argument(0);
    int count = call.length(searched.type());
    List<Integer> first = Collections.nCopies(count, 0);
    Value found = Constant.zero(new Type.Vector(count, Type.I1));
    for (Value needle : call.lanes(call.argument(1))) {
      Value one = call.vectorOf(List.of(needle));
      Value isEqual = builder.compare(Predicate.EQ, searched, builder.shuffle(one, one, first));
      found = builder.binary(Opcode.OR, found, isEqual);
    }
    return builder.binary(Opcode.AND, found, call.argument(2));
  }

  private Value partialSums(Opcode addition) {
    Value sums = call.argument(0, call.type());
    Value terms = call.argument(1);
    int length = call.length(terms.type());
    call.require(length % size() == 0);
    for (int start = 0; start < length; start += size()) {
      List<Integer> lanes = IntStream.range(start, start + size()).boxed().toList();
      sums = call.withFlags(builder.binary(addition, sums, builder.shuffle(terms, terms, lanes)));
    }
    return sums;
  }

  /** The number of the first active lane that is not zero. */
  private Value firstSet(List<Value> active, Value otherwise) {
    List<Value> lanes = call.lanes(call.argument(0));
    Value zero = Constant.zero(new Type.Int(call.bits(call.argument(0).type())));
    Value result = otherwise;
    for (int lane = lanes.size() - 1; lane >= 0; lane--) {
      Value isSet = builder.compare(Predicate.NE, lanes.get(lane), zero);
      result =
          builder.select(
              call.select(active.get(lane), isSet, Constant.FALSE), number(lane), result);
    }
    return builder.resize(result, new Type.Int(call.bits(call.type())), false);
  }

  /** The mask of the lanes whose number, times {@code step}, is below an unsigned limit. */
  private Value lanesBelow(Value limit, long step) {
    int needed = Long.SIZE - Long.numberOfLeadingZeros(size() * step);
    Type type = call.bits(limit.type()) < needed ? Type.I64 : limit.type();
    Value wide = builder.resize(limit, type, false);
    return each(lane -> builder.compare(Predicate.UGT, wide, Constant.integer(type, lane * step)));
  }

  private Value vectorLength() {
    Value count = call.integer(0);
    Type type = call.bits(count.type()) < Integer.SIZE ? Type.I32 : count.type();
    // Without scalable vectors, vscale is 1.
    Value most = Constant.integer(type, call.constant(1, 1, Integer.MAX_VALUE));
    return builder.resize(
        call.intrinsic("umin", builder.resize(count, type, false), most), Type.I32, false);
  }

  private Value independentLanes(boolean readsAfterWrite) {
    Type type = call.layout.pointerInteger(((Type.Pointer) call.pointer(0).type()).addressSpace());
    Value distance =
        builder.binary(
            Opcode.SUB,
            builder.cast(Opcode.PTRTOINT, call.pointer(1), type),
            builder.cast(Opcode.PTRTOINT, call.pointer(0), type));
    if (readsAfterWrite) {
      distance = call.intrinsic("abs", distance, Constant.FALSE);
    }
    Value isSafe = builder.compare(Predicate.SLE, distance, Constant.zero(type));
    return lanesBelow(
        builder.select(isSafe, Constant.integer(type, -1), distance),
        call.constant(2, 0, Integer.MAX_VALUE));
  }
}
