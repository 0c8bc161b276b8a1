package dev.jtblgen.ptx.internal.opencl;

import static dev.jtblgen.ptx.internal.opencl.Warp.word;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;

/** The reductions and scans of one operation, such as a sum of floats, within a warp. */
final class Collective {
  private static final int FIRST_WITH_REDUX = 80;

  private final Warp warp;
  private final IrBuilder builder;
  private final String operation;
  private final Type type;
  private final boolean isSigned;
  private final boolean hasRedux;

  /** The operation is {@code add mul min max and or} or {@code xor}. */
  Collective(Warp warp, String operation, Type type, boolean isSigned, int processor) {
    this.warp = warp;
    this.builder = warp.builder();
    this.operation = operation;
    this.type = type;
    this.isSigned = isSigned;
    this.hasRedux =
        processor >= FIRST_WITH_REDUX
            && type instanceof Type.Int integer
            && integer.bits() <= Integer.SIZE
            && !operation.equals("mul");
  }

  static boolean exists(String operation, Type type) {
    return switch (operation) {
      case "add", "mul", "min", "max" -> type instanceof Type.Int || type instanceof Type.Floating;
      case "and", "or", "xor" -> type instanceof Type.Int;
      default -> false;
    };
  }

  /**
   * Reduces over a whole warp. Lane 0 broadcasts the result, so that all lanes get the same
   * rounding.
   */
  Value reduce(Value value) {
    if (hasRedux) {
      return redux(Warp.ALL, value);
    }
    Value remaining = builder.binary(Opcode.SUB, warp.size(), warp.lane());
    Value total = value;
    for (int distance = Warp.SIZE / 2; distance > 0; distance /= 2) {
      Value later = warp.shuffle("down", Warp.ALL, total, word(distance));
      Value exists = builder.compare(Predicate.UGT, remaining, word(distance));
      total = builder.select(exists, combine(total, later), total);
    }
    return warp.shuffle("idx", Warp.ALL, total, word(0));
  }

  /** Scans over a whole warp. */
  Value scan(Value value, boolean isInclusive) {
    Value lane = warp.lane();
    Value total = value;
    for (int distance = 1; distance < Warp.SIZE; distance *= 2) {
      Value earlier = warp.shuffle("up", Warp.ALL, total, word(distance));
      Value exists = builder.compare(Predicate.UGE, lane, word(distance));
      total = builder.select(exists, combine(earlier, total), total);
    }
    return isInclusive
        ? total
        : builder.select(
            builder.compare(Predicate.EQ, lane, word(0)),
            identity(),
            warp.shuffle("up", Warp.ALL, total, word(1)));
  }

  /** Reduces over the active lanes. */
  Value reduceActive(Value value) {
    Value active = warp.active();
    return hasRedux ? redux(active, value) : reduceAmong(active, active, Warp.SIZE, value);
  }

  /** Reduces over the active lanes of each aligned cluster, whose size is a power of two. */
  Value reduceClusters(Value value, Value clusterSize) {
    Value active = warp.active();
    Value size = warp.intrinsic("umin", clusterSize, word(Warp.SIZE));
    Value first = warp.and(warp.lane(), builder.binary(Opcode.SUB, word(0), size));
    Value cluster = builder.binary(Opcode.SHL, warp.firstLanes(size), first);
    long most = clusterSize instanceof Constant.Int known ? known.unsignedLong() : Warp.SIZE;
    return reduceAmong(active, warp.and(active, cluster), (int) Math.min(most, Warp.SIZE), value);
  }

  /** Scans over the active lanes. */
  Value scanActive(Value value, boolean isInclusive) {
    Value active = warp.active();
    Value previous = previousIn(active);
    Value total = scanAlong(active, previous, Warp.SIZE, value);
    return isInclusive
        ? total
        : builder.select(
            isLane(previous), warp.shuffle("idx", active, total, previous), identity());
  }

  private Value reduceAmong(Value active, Value peers, int mostPeers, Value value) {
    Value total = scanAlong(active, previousIn(peers), mostPeers, value);
    return warp.shuffle("idx", active, total, warp.highest(peers));
  }

  private Value previousIn(Value peers) {
    return warp.highest(warp.and(peers, warp.lanes("lt")));
  }

  /** An inclusive scan of a linked list of lanes. Each round doubles the distance of the links. */
  private Value scanAlong(Value active, Value previous, int mostPeers, Value value) {
    Value total = value;
    Value link = previous;
    for (int covered = 1; covered < mostPeers; covered *= 2) {
      Value exists = isLane(link);
      Value earlier = warp.shuffle("idx", active, total, link);
      total = builder.select(exists, combine(earlier, total), total);
      if (2 * covered < mostPeers) {
        link = builder.select(exists, warp.shuffle("idx", active, link, link), link);
      }
    }
    return total;
  }

  private Value isLane(Value link) {
    return builder.compare(Predicate.SGE, link, word(0));
  }

  private Value redux(Value members, Value value) {
    boolean isUnsigned = !isSigned && (operation.equals("min") || operation.equals("max"));
    String name = "redux.sync." + (isUnsigned ? "u" : "") + operation;
    Value total = warp.nvvm(name, Type.I32, builder.resize(value, Type.I32, isSigned), members);
    return builder.resize(total, type, isSigned);
  }

  private Value combine(Value left, Value right) {
    boolean isFloat = type instanceof Type.Floating;
    return switch (operation) {
      case "add" -> builder.binary(isFloat ? Opcode.FADD : Opcode.ADD, left, right);
      case "mul" -> builder.binary(isFloat ? Opcode.FMUL : Opcode.MUL, left, right);
      case "and" -> builder.binary(Opcode.AND, left, right);
      case "or" -> builder.binary(Opcode.OR, left, right);
      case "xor" -> builder.binary(Opcode.XOR, left, right);
      default ->
          warp.intrinsic(
              isFloat ? operation + "num" : (isSigned ? "s" : "u") + operation, left, right);
    };
  }

  /** What an exclusive scan gives the first lane. */
  private Value identity() {
    if (type instanceof Type.Floating format) {
      return Constant.Floating.of(
          format,
          switch (operation) {
            case "mul" -> 1;
            case "min" -> Double.POSITIVE_INFINITY;
            case "max" -> Double.NEGATIVE_INFINITY;
            default -> 0;
          });
    }
    long least = isSigned ? -1L << (Types.primitiveBits(type) - 1) : 0;
    return Constant.integer(
        type,
        switch (operation) {
          case "mul" -> 1;
          case "and" -> -1;
          case "min" -> ~least;
          case "max" -> least;
          default -> 0;
        });
  }
}
