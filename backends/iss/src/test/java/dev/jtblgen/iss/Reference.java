package dev.jtblgen.iss;

import static dev.jtblgen.iss.InventedMachine.SIZE;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.select.BitValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plainest reading of terms and effects, which shares no code with the simulator. */
final class Reference {
  final Map<List<Long>, Integer> bytes = new HashMap<>();
  final List<MemoryRegion> regions = new ArrayList<>();
  final Map<Long, Long> cyclesByAddress = new HashMap<>();
  BitValue[] cells;
  boolean isBigEndian;
  long pc;
  long instructions;
  long cycles;
  @Nullable Long afterSlot;

  private final Map<Integer, BitValue> locals = new HashMap<>();
  private @Nullable Long target;
  private boolean skips;
  private Stop.@Nullable Fault fault;

  Reference(List<Cell> declared) {
    cells = declared.stream().map(cell -> BitValue.of(cell.type(), 0)).toArray(BitValue[]::new);
  }

  int peek(int space, long address) {
    return bytes.getOrDefault(List.of((long) space, address), 0);
  }

  void poke(int space, long address, int value) {
    bytes.put(List.of((long) space, address), value & 0xff);
  }

  Optional<Stop.Fault> step(InventedMachine.Rows rows) {
    boolean isDelayed = peek(0, pc) == InventedMachine.DELAYED;
    BitValue[] before = cells.clone();
    target = null;
    skips = false;
    fault = null;
    run(rows.effects(peek(0, pc + SIZE - 1), pc));
    if (fault != null) {
      cells = before;
      return Optional.of(fault);
    }
    long cost = isDelayed ? InventedMachine.DELAYED_CYCLES : InventedMachine.ROW_CYCLES;
    cost = target != null || skips ? InventedMachine.TAKEN_CYCLES : cost;
    instructions++;
    cycles += cost;
    cyclesByAddress.merge(pc, cost, Long::sum);
    pc = afterSlot != null ? afterSlot : pc + SIZE;
    afterSlot = null;
    if (target != null && isDelayed && !skips) {
      afterSlot = target;
    } else if (target != null) {
      pc = target;
    } else if (skips) {
      pc += SIZE;
    }
    return Optional.empty();
  }

  private void run(List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Let let) {
        locals.put(let.local().number(), value(let.value()));
      } else if (effect instanceof Effect.Write write) {
        cells[write.cell().number()] = value(write.value());
      } else if (effect instanceof Effect.Store store) {
        store(store.space(), value(store.address()).bits().longValue(), value(store.value()));
      } else if (effect instanceof Effect.When when) {
        run(value(when.condition()).isZero() ? List.of() : when.effects());
      } else if (effect instanceof Effect.Jump jump) {
        target = value(jump.address()).bits().longValue();
      } else if (effect instanceof Effect.Skip) {
        skips = true;
      } else if (fault == null) {
        fault = new Stop.Trapped();
      }
    }
  }

  BitValue value(Term term) {
    if (term instanceof Term.Constant constant) {
      return constant.value();
    } else if (term instanceof Term.Read read) {
      return cells[read.cell().number()];
    } else if (term instanceof Term.Local local) {
      return requireNonNull(locals.get(local.number()));
    } else if (term instanceof Term.Load load) {
      long address = value(load.address()).bits().longValue();
      int size = load.type().bytes();
      check(Stop.Access.LOAD, load.space(), address, size);
      BigInteger bits = BigInteger.ZERO;
      for (int at = 0; at < size; at++) {
        bits =
            bits.or(
                BigInteger.valueOf(peek(load.space(), address + at)).shiftLeft(shift(at, size)));
      }
      return new BitValue(load.type(), bits);
    }
    Term.Apply apply = (Term.Apply) term;
    BitValue[] operands = apply.operands().stream().map(this::value).toArray(BitValue[]::new);
    return apply.operation().evaluate(apply.type(), operands);
  }

  private void store(int space, long address, BitValue value) {
    int size = value.type().bytes();
    check(Stop.Access.STORE, space, address, size);
    for (int at = 0; at < size && fault == null; at++) {
      poke(space, address + at, value.bits().shiftRight(shift(at, size)).intValue());
    }
  }

  private int shift(int offset, int size) {
    return Byte.SIZE * (isBigEndian ? size - 1 - offset : offset);
  }

  private void check(Stop.Access access, int space, long address, int size) {
    for (int at = 0; at < size && fault == null; at++) {
      boolean isAllowed = false;
      for (MemoryRegion region : regions) {
        isAllowed |=
            region.space() == space
                && address + at >= region.origin()
                && address + at < region.origin() + region.size()
                && (access == Stop.Access.LOAD || region.isWritable());
      }
      fault = isAllowed ? null : new Stop.BadAccess(access, space, address, size);
    }
  }
}
