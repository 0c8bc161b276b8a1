package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Computes before a loop what does not change in an address: the row of {@code a[row][x]}, or an
 * offset that the access cannot take beside its index.
 */
final class InvariantAddresses {
  private static final int LONGEST_CHAIN = 6;
  private static final int FEWEST = 3;

  /** How many of the locals before an array count towards its offset in the frame. */
  private static final int MOST_LOCALS = 64;

  private final Loop loop;
  private final BasicBlock preheader;
  private final Costs costs;
  private final Sums sums;

  /** Equal sums share a register. */
  private final Map<Sum, Value> hoisted = new HashMap<>();

  private InvariantAddresses(Loop loop, BasicBlock preheader, Costs costs, Sums sums) {
    this.loop = loop;
    this.preheader = preheader;
    this.costs = costs;
    this.sums = sums;
  }

  static void hoist(Loop loop, BasicBlock preheader, Costs costs, Sums sums) {
    InvariantAddresses addresses = new InvariantAddresses(loop, preheader, costs, sums);
    for (BasicBlock block : loop.ownBlocks()) {
      for (Instruction each : block.instructions()) {
        if (Sums.isIndexing(each) && !isLink(each)) {
          addresses.split(each);
        }
      }
    }
  }

  /** Whether an address only leads to another with a further index, in the same block. */
  private static boolean isLink(Instruction address) {
    Instruction last = address;
    for (int length = 0; length < LONGEST_CHAIN && last.useCount() == 1; length++) {
      last = last.uses().get(0).user();
      if (!last.is(Opcode.GETELEMENTPTR) || !last.block().equals(address.block())) {
        return false;
      }
      if (Sums.isIndexing(last)) {
        return true;
      }
    }
    return false;
  }

  private void split(Instruction address) {
    Type.Int type = sums.typeOf(address);
    Sum sum = type == null ? null : sumOf(address, type, 0);
    if (type == null || sum == null) {
      return;
    }
    Sum fixed = sum.only(loop::isInvariant);
    Sum moving = sum.withoutConstant().minus(fixed);
    if (moving.isConstant()) {
      return;
    }
    boolean hasFixedBase = fixed.base() != null;
    long anchor = hasFixedBase ? anchorOf(address, moving, sum.constant()) : 0;
    Sum early = fixed.plus(anchor);
    int gain = early.cost() + (costs.addsAtOnce(anchor) ? 0 : 1);
    if (early.base() instanceof Instruction local && isLocal(local) && gain == 0) {
      gain = gainOfBase(local, address, moving, sum.constant());
    }
    BasicBlock latch = loop.latch();
    boolean isSkipped = latch == null || !loop.dominates(address.block(), latch);
    // A single instruction is not worth a register that the loop may lack.
    int most = gain > 1 ? Math.max(FEWEST, costs.spareCounters(loop)) : costs.spareCounters(loop);
    if (gain <= (isSkipped ? 1 : 0) || (hoisted.size() >= most && !hoisted.containsKey(early))) {
      return;
    }
    Value made = hoisted.computeIfAbsent(early, this::build);
    address.replaceWith(
        Sum.of(type, made)
            .plus(moving)
            .plus(sum.constant() - anchor)
            .build(IrBuilder.before(address)));
  }

  private Value build(Sum sum) {
    IrBuilder builder = IrBuilder.before(preheader.terminator());
    Value value = sum.build(builder);
    return sum.constant() == 0 && !isLocal(value) ? value : builder.freeze(value);
  }

  private static boolean isLocal(Value value) {
    return value instanceof Instruction alloca
        && alloca.is(Opcode.ALLOCA)
        && Allocas.isInFrame(alloca);
  }

  /** What a register for a local array saves. Its offset in the frame is otherwise added anew. */
  private int gainOfBase(Instruction local, Instruction address, Sum moving, long own) {
    TreeMap<Long, Instruction> accesses = new TreeMap<>();
    if (!findAccesses(address, own, accesses, 0) || accesses.isEmpty()) {
      return 1;
    }
    long offset = own;
    Instruction each = local.previous();
    for (int seen = 0; each != null && isLocal(each) && seen < MOST_LOCALS; seen++) {
      offset += Math.min(Integer.MAX_VALUE, Allocas.sizeOf(each, sums.layout()));
      each = each.previous();
    }
    return (takesIndex(accesses, moving) ? 1 : 0)
        + (costs.isFar(accesses.firstEntry().getValue(), offset) ? 2 : 0);
  }

  /** Looks through the addresses that serve only this one, and through constant offsets. */
  private @Nullable Sum sumOf(Instruction address, Type.Int type, int length) {
    return sums.of(
        address,
        operand -> {
          if (loop.isInvariant(operand)) {
            return operand.type() instanceof Type.Pointer
                ? sums.peeled(type, operand)
                : Sum.of(type, operand);
          }
          return length < LONGEST_CHAIN
                  && operand instanceof Instruction inner
                  && inner.is(Opcode.GETELEMENTPTR)
                  && inner.useCount() == 1
                  && inner.block().equals(address.block())
              ? sumOf(inner, type, length + 1)
              : Sum.of(type, operand);
        },
        operand -> false);
  }

  /** The constant that is better added to the base; 0 if the accesses take theirs for free. */
  private long anchorOf(Instruction address, Sum moving, long own) {
    TreeMap<Long, Instruction> accesses = new TreeMap<>();
    if (!findAccesses(address, own, accesses, 0) || accesses.isEmpty()) {
      // A constant that is needed in the sum costs an instruction, wherever the sum goes.
      return own;
    }
    long least = accesses.firstKey();
    Instruction first = requireNonNull(accesses.get(least));
    return takesIndex(accesses, moving) || costs.isFar(first, least) ? least : 0;
  }

  private boolean takesIndex(NavigableMap<Long, Instruction> accesses, Sum moving) {
    Instruction first = accesses.firstEntry().getValue();
    return accesses.size() == 1
        && (costs.foldsIndex(first, 1)
            || moving.terms().values().stream().anyMatch(scale -> costs.foldsIndex(first, scale)));
  }

  /** Returns whether accesses are all that use an address. */
  private boolean findAccesses(
      Instruction address, long offset, Map<Long, Instruction> accesses, int length) {
    for (Use use : address.uses()) {
      Instruction user = use.user();
      if (Costs.isAddress(user, use.index())) {
        accesses.putIfAbsent(offset, user);
        continue;
      }
      OptionalLong step = sums.offsetOf(user);
      if (step.isEmpty()
          || length == LONGEST_CHAIN
          || !findAccesses(user, offset + step.getAsLong(), accesses, length + 1)) {
        return false;
      }
    }
    return true;
  }
}
