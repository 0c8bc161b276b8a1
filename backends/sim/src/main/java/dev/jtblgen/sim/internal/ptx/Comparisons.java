package dev.jtblgen.sim.internal.ptx;

import java.util.Set;

/** Comparison and selection. A comparison is the set of orderings for which it holds. */
final class Comparisons {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  private static final Set<Type> COMPARABLE =
      Type.with(Type.VALUES, Type.F16, Type.BF16, Type.F16X2, Type.BF16X2);

  @FunctionalInterface
  private interface Relation {
    boolean holds(long a, long b);
  }

  /** Combines a comparison's outcome with the optional last operand. */
  @FunctionalInterface
  private interface Combiner {
    boolean apply(boolean outcome, long[] registers);
  }

  private Comparisons() {}

  static DecodedInstruction decode(Instruction in) {
    return switch (in.opcode()) {
      case "setp" -> setPredicate(in);
      case "set" -> set(in);
      case "selp" -> {
        Type type = in.type(Type.VALUES);
        int d = in.destination(type);
        int a = in.source(type);
        int b = in.source(type);
        Slots.Condition condition = in.condition();
        yield (thread, r) -> r[d] = r[condition.holds(r) ? a : b];
      }
      default -> {
        Type type = in.type(Type.VALUES);
        Type selector = in.type(Type.S32, Type.F32);
        Relation atLeast = relation(in, selector, EQUAL | GREATER);
        yield in.ternary(type, type, type, selector, (a, b, c) -> atLeast.holds(c, 0) ? a : b);
      }
    };
  }

  private static DecodedInstruction setPredicate(Instruction in) {
    Type type = in.type(COMPARABLE);
    Relation relation = relation(in, type, orderings(in, type));
    Operand target = in.operand();
    int a = in.source(type);
    int b = in.source(type);
    Combiner combiner = combiner(in);
    if (!(target instanceof Operand.Group) && !type.isPair()) {
      int p = in.slots().destination(target, Type.PRED);
      return (thread, r) -> r[p] = combiner.apply(relation.holds(r[a], r[b]), r) ? 1 : 0;
    }
    int[] both = in.slots().destinationAndPredicate(target, Type.PRED);
    return (thread, r) -> {
      boolean first = relation.holds(r[a], r[b]);
      boolean second = type.isPair() ? relation.holds(r[a] >>> 16, r[b] >>> 16) : !first;
      first = combiner.apply(first, r);
      r[both[1]] = combiner.apply(second, r) ? 1 : 0;
      r[both[0]] = first ? 1 : 0;
    };
  }

  private static DecodedInstruction set(Instruction in) {
    Type result =
        in.type(
            Type.U16,
            Type.S16,
            Type.U32,
            Type.S32,
            Type.F32,
            Type.F16,
            Type.BF16,
            Type.F16X2,
            Type.BF16X2);
    Type type = in.type(COMPARABLE);
    Relation relation = relation(in, type, orderings(in, type));
    int d = in.destination(result);
    int a = in.source(type);
    int b = in.source(type);
    Combiner combiner = combiner(in);
    long truth =
        result.isFloat() ? result.format().encode(1) : type.isPair() ? 0xFFFF : result.mask;
    boolean pair = type.isPair();
    if (pair ? result.bits != 32 || result == Type.F32 : result.isPair()) {
      throw in.error("mixes a pair type with a scalar one");
    }
    return (thread, r) -> {
      long low = combiner.apply(relation.holds(r[a], r[b]), r) ? truth : 0;
      boolean high = pair && combiner.apply(relation.holds(r[a] >>> 16, r[b] >>> 16), r);
      r[d] = high ? truth << 16 | low : low;
    };
  }

  private static Combiner combiner(Instruction in) {
    String operator = in.option(".and", ".or", ".xor");
    if (operator.isEmpty()) {
      return (outcome, r) -> outcome;
    }
    Slots.Condition other = in.condition();
    return switch (operator) {
      case ".and" -> (outcome, r) -> outcome && other.holds(r);
      case ".or" -> (outcome, r) -> outcome || other.holds(r);
      default -> (outcome, r) -> outcome != other.holds(r);
    };
  }

  private static int orderings(Instruction in, Type type) {
    String name;
    if (type.isFloat()) {
      name =
          in.choice(
              ".eq", ".ne", ".lt", ".le", ".gt", ".ge", ".equ", ".neu", ".ltu", ".leu", ".gtu",
              ".geu", ".num", ".nan");
    } else if (type.isUntyped()) {
      name = in.choice(".eq", ".ne");
    } else if (type.isSigned()) {
      name = in.choice(".eq", ".ne", ".lt", ".le", ".gt", ".ge");
    } else {
      name = in.choice(".eq", ".ne", ".lt", ".le", ".gt", ".ge", ".lo", ".ls", ".hi", ".hs");
    }
    int ordered =
        switch (name.substring(1, 3)) {
          case "eq" -> EQUAL;
          case "ne" -> LESS | GREATER;
          case "lt", "lo" -> LESS;
          case "le", "ls" -> LESS | EQUAL;
          case "gt", "hi" -> GREATER;
          case "ge", "hs" -> GREATER | EQUAL;
          case "nu" -> LESS | EQUAL | GREATER;
          default -> UNORDERED;
        };
    return name.endsWith("u") ? ordered | UNORDERED : ordered;
  }

  private static Relation relation(Instruction in, Type type, int orderings) {
    if (!type.isFloat()) {
      return (a, b) -> {
        int order = type.compare(type.extend(a), type.extend(b));
        return (orderings & (order < 0 ? LESS : order == 0 ? EQUAL : GREATER)) != 0;
      };
    }
    FloatMode mode = FloatMode.of(in, type);
    long mask = type.element().mask;
    return (a, b) -> {
      double x = mode.read(a & mask);
      double y = mode.read(b & mask);
      return (orderings & (x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED)) != 0;
    };
  }
}
