package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Joins stores of constants to neighbouring fields, as in the initialization of a structure.
 *
 * @param word the bytes of a register
 */
public record ConstantStores(DataLayout layout, int word) {
  private static final int LONGEST_RUN = 32;

  /** {@code order} is the place of the instruction in its run. */
  private record Store(
      Instruction instruction, Constant.Int value, Value base, long offset, int order) {
    int bytes() {
      return value.type().bits() / Byte.SIZE;
    }

    boolean isApartFrom(Store other) {
      return base.equals(other.base)
          && (offset + bytes() <= other.offset || other.offset + other.bytes() <= offset);
    }
  }

  public void run(IrFunction function) {
    List<Store> run = new ArrayList<>();
    for (Instruction each : function.instructions()) {
      if (each.is(Opcode.STORE) || (!run.isEmpty() && !Effects.isPure(each))) {
        Store store = storeOf(each, run.size());
        if (store == null || run.size() == LONGEST_RUN || !isApart(store, run)) {
          joinAll(run);
          run.clear();
          store = storeOf(each, 0);
        }
        if (store != null) {
          run.add(store);
        }
      }
    }
  }

  private static boolean isApart(Store store, List<Store> others) {
    for (Store other : others) {
      if (!store.isApartFrom(other)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Store storeOf(Instruction store, int order) {
    if (!store.is(Opcode.STORE)
        || !store.isSimple()
        || !store.pointer().type().equals(Type.PTR)
        || !(store.operand(0) instanceof Constant.Int value)
        || value.type().bits() % Byte.SIZE != 0) {
      return null;
    }
    if (store.pointer() instanceof Instruction sum && sum.is(Opcode.GETELEMENTPTR)) {
      OptionalLong step = Addresses.step(sum, layout);
      // A greater offset could wrap around to another's.
      if (step.isPresent() && step.getAsLong() >> (layout.pointerBits(0) - 2) == 0) {
        return new Store(store, value, sum.operand(0), step.getAsLong(), order);
      }
    }
    return new Store(store, value, store.pointer(), 0, order);
  }

  private void joinAll(List<Store> run) {
    run.sort(Comparator.comparingLong(Store::offset));
    for (int bytes = 1; 2 * bytes <= word; bytes *= 2) {
      for (int at = 0; at + 1 < run.size(); at++) {
        Store low = run.get(at);
        Store high = run.get(at + 1);
        if (low.bytes() == bytes
            && high.bytes() == bytes
            && high.offset == low.offset + bytes
            && layout.alignment(low.instruction) >= 2L * bytes) {
          run.set(at, join(low, run.remove(at + 1)));
        }
      }
    }
  }

  private Store join(Store low, Store high) {
    int bits = low.value.type().bits();
    BigInteger upper = (layout.isBigEndian() ? low : high).value.value();
    BigInteger lower = (layout.isBigEndian() ? high : low).value.value();
    Constant.Int both = new Constant.Int(new Type.Int(2 * bits), upper.shiftLeft(bits).or(lower));
    Store later = low.order > high.order ? low : high;
    Instruction joined =
        IrBuilder.before(later.instruction)
            .store(both, low.instruction.pointer(), layout.alignment(low.instruction));
    low.instruction.erase();
    high.instruction.erase();
    return new Store(joined, both, low.base, low.offset, later.order);
  }
}
