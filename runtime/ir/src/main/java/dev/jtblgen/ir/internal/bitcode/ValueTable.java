package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values by number: the globals, the module's constants, then the values of the function that
 * is being read. A constant may name later ones, so each is built when it is first used.
 */
final class ValueTable {
  private static final int SET_TYPE = 1;

  /** A constant, with the depth (height) and the element count (weight) of its expanded tree. */
  private static final class Slot {
    final Entry entry;
    final long type;
    @Nullable Value value;
    @Nullable MalformedBitcode fault;
    boolean isStarted;
    int height = 1;
    long weight;

    Slot(Entry entry, long type) {
      this.entry = entry;
      this.type = type;
    }
  }

  private final TypeTable types;
  private final ExpansionBudget budget;
  private final ConstantDecoder decoder;

  /** Each is a {@link Value} or a {@link Slot}. */
  private final List<Object> values = new ArrayList<>();

  /** The constants that are being built, the innermost first. */
  private final Deque<Slot> building = new ArrayDeque<>();

  ValueTable(TypeTable types, ExpansionBudget budget, Bodies bodies) {
    this.types = types;
    this.budget = budget;
    this.decoder = new ConstantDecoder(types, this, bodies);
  }

  int size() {
    return values.size();
  }

  void add(Value value) {
    values.add(value);
  }

  /** Forgets the values of a function. */
  void truncate(int size) {
    values.subList(size, values.size()).clear();
  }

  void readConstants(Block block) {
    long type = -1;
    while (block.advance()) {
      Entry entry = block.entry();
      if (entry.code() == SET_TYPE) {
        type = entry.nextInt();
      } else {
        values.add(new Slot(entry, type));
      }
    }
  }

  /** Gives a value for one more use. */
  Value get(long id) {
    Object found = Entry.element(values, id, "value");
    if (!(found instanceof Slot slot)) {
      return (Value) found;
    }
    Value value = slot.value == null ? build(slot) : slot.value;
    Slot whole = building.peek();
    if (whole == null) {
      budget.spend(slot.weight);
    } else {
      whole.height = Math.max(whole.height, slot.height + 1);
      imply(slot.weight);
    }
    return value;
  }

  Constant constant(long id) {
    if (get(id) instanceof Constant constant) {
      return constant;
    }
    throw MalformedBitcode.damaged("value " + id + " is not a constant");
  }

  /** Notes that the constant that is being built has so many more elements. */
  void imply(long elements) {
    Slot whole = building.element();
    whole.weight = Math.min(whole.weight + elements, Long.MAX_VALUE / 2);
  }

  /** Like {@link #imply}, but also charges the budget now, since these elements take memory now. */
  void allocate(long elements) {
    budget.spend(elements);
    imply(elements);
  }

  private Value build(Slot slot) {
    if (slot.fault != null) {
      throw slot.fault;
    }
    ExpansionBudget.checkNesting(building.size() + 1);
    if (slot.isStarted) {
      throw MalformedBitcode.damaged("a constant contains itself");
    }
    slot.isStarted = true;
    building.push(slot);
    try {
      Type type = slot.type < 0 ? Type.I32 : types.ofValue(slot.type);
      Value value = decoder.decode(slot.entry, type);
      ExpansionBudget.checkNesting(slot.height);
      slot.value = value;
      return value;
    } catch (MalformedBitcode fault) {
      slot.fault = fault;
      throw fault;
    } finally {
      building.pop();
    }
  }
}
