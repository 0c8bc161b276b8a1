package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The immutable operands of an instruction. {@link List#of} has two classes, which would make every
 * pass's calls on the list polymorphic, and slow until the optimizing compiler has run.
 */
final class Operands extends AbstractList<MachineOperand> implements RandomAccess {
  private final MachineOperand[] items;

  private Operands(MachineOperand[] items) {
    this.items = items;
  }

  static Operands copyOf(List<MachineOperand> list) {
    if (list instanceof Operands same) {
      return same;
    }
    Object[] given = list.toArray();
    MachineOperand[] items = new MachineOperand[given.length];
    for (int at = 0; at < items.length; at++) {
      items[at] = (MachineOperand) requireNonNull(given[at]);
    }
    return new Operands(items);
  }

  Operands with(int index, MachineOperand other) {
    MachineOperand[] changed = new MachineOperand[items.length];
    System.arraycopy(items, 0, changed, 0, items.length);
    changed[index] = requireNonNull(other);
    return new Operands(changed);
  }

  @Override
  public MachineOperand get(int index) {
    return items[index];
  }

  @Override
  public int size() {
    return items.length;
  }

  @Override
  public Object[] toArray() {
    Object[] copy = new Object[items.length];
    System.arraycopy(items, 0, copy, 0, items.length);
    return copy;
  }

  @Override
  public Iterator<MachineOperand> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < items.length;
      }

      @Override
      public MachineOperand next() {
        if (next == items.length) {
          throw new NoSuchElementException();
        }
        return items[next++];
      }
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operands that ? Arrays.equals(items, that.items) : super.equals(other);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(items);
  }
}
