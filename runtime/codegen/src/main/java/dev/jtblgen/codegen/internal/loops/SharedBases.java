package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lets addresses that are costly to make, and lie close together, share one base in a register:
 * those of globals, and those whose offset is too large for an access. A base is a {@code freeze},
 * which selection does not look through.
 */
final class SharedBases {
  private record Operand(Instruction user, int index) {
    Value value() {
      return user.operand(index);
    }
  }

  /** An operand that is {@code base} plus {@code offset}, and lies at {@code place}. */
  private record Mention(Operand use, Value base, long offset, long place, int cost) {
    Instruction user() {
      return use.user();
    }
  }

  private final Loops loops;
  private final Costs costs;
  private final Sums sums;
  private final MergedGlobals neighbours;

  /** By the address that they are measured from, each list in a preorder of the dominators. */
  private final Map<Value, List<Mention>> mentions = new LinkedHashMap<>();

  private SharedBases(Loops loops, Costs costs, Sums sums, MergedGlobals neighbours) {
    this.loops = loops;
    this.costs = costs;
    this.sums = sums;
    this.neighbours = neighbours;
  }

  static void run(Loops loops, Costs costs, Sums sums, MergedGlobals neighbours) {
    SharedBases bases = new SharedBases(loops, costs, sums, neighbours);
    for (BasicBlock block : bases.loops.dominatorsFirst()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        for (int at = 0; at < each.operandCount(); at++) {
          bases.note(new Operand(each, at));
        }
      }
    }
    bases.mentions.values().forEach(bases::share);
  }

  private void note(Operand use) {
    Type.Int type =
        use.value().type() instanceof Type.Pointer pointer && pointer.addressSpace() == 0
            ? sums.typeOf(use.value())
            : null;
    if (type == null || !takesAnyAddress(use)) {
      return;
    }
    Sum sum = sums.peeled(type, use.value());
    Value base = requireNonNull(sum.base());
    int cost = 0;
    if (base instanceof GlobalVariable variable) {
      // In a loop, an address that is needed whole is made once, before the loop.
      boolean isWanted = isAccess(use) || loops.around(use.user().block()) == null;
      if (isWanted && variable.property(Global.Property.THREAD_LOCAL) == null) {
        cost = isAccess(use) ? costs.ofAccessToSymbol() : costs.ofSymbol() - 1;
      }
    } else if (base instanceof Definition && isAccess(use) && !isInFrame(base)) {
      cost = costs.isFar(use.user(), sum.constant()) ? 2 : 0;
    }
    if (cost > 0) {
      MergedGlobals.Place place = neighbours.placeOf(base);
      mentions
          .computeIfAbsent(place.origin(), key -> new ArrayList<>())
          .add(new Mention(use, base, sum.constant(), place.offset() + sum.constant(), cost));
    }
  }

  private static boolean isInFrame(Value base) {
    return base instanceof Instruction defined && defined.is(Opcode.ALLOCA);
  }

  /** An intrinsic or inline assembly may need a constant. */
  private static boolean takesAnyAddress(Operand use) {
    Instruction user = use.user();
    return switch (user.opcode()) {
      case LOAD, STORE -> true;
      case GETELEMENTPTR -> Sums.isIndexing(user);
      case CALL ->
          !use.value().equals(user.callee())
              && !(user.callee() instanceof InlineAsm)
              && !(user.callee() instanceof IrFunction callee && callee.isIntrinsic());
      default -> false;
    };
  }

  private static boolean isAccess(Operand use) {
    return Costs.isAddress(use.user(), use.index());
  }

  /**
   * Groups each mention with those that it dominates, or that the preheader of its loop dominates.
   */
  private void share(List<Mention> all) {
    int end;
    for (int start = 0; start < all.size(); start = end) {
      Mention first = all.get(start);
      Instruction top = first.user();
      for (Loop loop = loops.around(top.block());
          loop != null && loop.isInvariant(first.base());
          loop = loops.around(top.block())) {
        BasicBlock preheader = loop.preheader();
        if (preheader == null) {
          break;
        }
        top = preheader.terminator();
      }
      end = start + 1;
      while (end < all.size() && loops.dominates(top.block(), all.get(end).user().block())) {
        end++;
      }
      shareAmong(new ArrayList<>(all.subList(start, end)), top);
    }
  }

  private void shareAmong(List<Mention> some, Instruction top) {
    some.sort(Comparator.comparingLong(Mention::place));
    int end;
    for (int start = 0; start < some.size(); start = end) {
      Mention lowest = some.get(start);
      end = start + 1;
      while (end < some.size() && reaches(lowest, some.get(end))) {
        end++;
      }
      List<Mention> window = some.subList(start, end);
      if (pays(window, top)) {
        rewrite(window, top);
      }
    }
  }

  private boolean reaches(Mention base, Mention other) {
    long distance = other.place() - base.place();
    return isAccess(other.use())
        ? !costs.isFar(other.user(), distance)
        : costs.addsAtOnce(distance);
  }

  private boolean pays(List<Mention> window, Instruction top) {
    Mention lowest = window.get(0);
    Loop outer = loops.around(top.block());
    boolean leavesLoop =
        window.stream().anyMatch(each -> !Objects.equals(loops.around(each.user().block()), outer));
    Map<Long, Integer> costly = new HashMap<>();
    window.forEach(each -> costly.merge(each.place(), each.cost(), Math::max));
    if (!(lowest.base() instanceof Global)) {
      return leavesLoop
          || costly.size() > 1
          || window.stream().map(it -> it.user().block()).distinct().count() > 1;
    }
    int apart = costly.values().stream().mapToInt(Integer::intValue).sum();
    // Where the two tie, one base takes fewer registers.
    return costly.size() > 1 && apart + (leavesLoop ? 1 : 0) > costs.ofSymbol();
  }

  /** A global's base is made at each use, which leaves its place to {@link ConstantHoisting}. */
  private void rewrite(List<Mention> window, Instruction top) {
    Mention lowest = window.get(0);
    Value shared = lowest.base() instanceof Global ? null : baseAt(lowest, top);
    for (Mention each : window) {
      Value base = shared == null ? baseAt(lowest, each.user()) : shared;
      each.user()
          .setOperand(each.use().index(), plus(base, each.place() - lowest.place(), each.user()));
    }
  }

  private Value baseAt(Mention mention, Instruction anchor) {
    return IrBuilder.before(anchor).freeze(plus(mention.base(), mention.offset(), anchor));
  }

  private Value plus(Value base, long offset, Instruction anchor) {
    Value amount = Constant.Int.of(requireNonNull(sums.typeOf(base)), offset);
    return Sum.add(IrBuilder.before(anchor), base, amount);
  }
}
