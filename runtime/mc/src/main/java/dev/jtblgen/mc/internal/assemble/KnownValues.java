package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.encode.Operators;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.HashMap;
import java.util.Map;

/**
 * Computes an expression while the source is still being read. A label has no address yet, but two
 * labels have a distance if all that lies between them has a fixed size.
 */
final class KnownValues {
  private static final int MOST_DEPTH = 200;

  /** A distance from the start of a run of items of fixed size. Run 0 stands for a number. */
  private record Offset(int run, long distance) {}

  /** How far the items of a section have been measured. */
  private static final class Progress {
    int count;
    Offset next;

    Progress(Offset next) {
      this.next = next;
    }
  }

  private final Unit unit;
  private final Map<Section, Progress> progress = new HashMap<>();
  private final Map<Symbol, Offset> known = new HashMap<>();
  private int runs;

  KnownValues(Unit unit) {
    this.unit = unit;
  }

  long read(Cursor cursor) {
    int start = cursor.skip();
    Offset value = valueOf(ExpressionParser.require(unit, cursor), 0, start, cursor.at);
    if (value.run() != 0) {
      throw notKnown(start, cursor.at);
    }
    return value.distance();
  }

  private static SourceError notKnown(int start, int end) {
    return new SourceError(start, end, "this must be a number that is known here");
  }

  private Offset valueOf(Expression expression, int depth, int start, int end) {
    if (expression instanceof Expression.Constant constant) {
      return new Offset(0, constant.value());
    } else if (depth > MOST_DEPTH) {
      throw notKnown(start, end);
    } else if (expression instanceof Expression.Reference reference) {
      return valueOf(reference.symbol(), depth, start, end);
    } else if (expression instanceof Expression.Binary binary) {
      Offset left = valueOf(binary.left(), depth + 1, start, end);
      Offset right = valueOf(binary.right(), depth + 1, start, end);
      String operator = binary.operator();
      boolean cancels =
          left.run() == right.run() && (operator.equals("-") || Operators.compares(operator));
      boolean moves =
          (right.run() == 0 && (left.run() == 0 || operator.equals("-")))
              || ((left.run() == 0 || right.run() == 0) && operator.equals("+"));
      if (cancels || moves) {
        return new Offset(
            cancels ? 0 : left.run() + right.run(),
            binary.apply(Value.of(left.distance()), Value.of(right.distance())).number());
      }
    }
    throw notKnown(start, end);
  }

  private Offset valueOf(Symbol symbol, int depth, int start, int end) {
    if (!symbol.isDefined()) {
      throw new SourceError(start, end, "'" + Cursor.decode(symbol.name) + "' has no value here");
    } else if (symbol.isLabel) {
      measureUpTo(symbol);
    } else if (!known.containsKey(symbol)) {
      known.put(symbol, valueOf(requireNonNull(symbol.definition), depth + 1, start, end));
    }
    Offset value = known.get(symbol);
    if (value == null) {
      throw notKnown(start, end);
    }
    return value;
  }

  private void measureUpTo(Symbol label) {
    Section section = label.section;
    if (section == null) {
      return;
    }
    Progress state = progress.computeIfAbsent(section, it -> new Progress(new Offset(++runs, 0)));
    while (!known.containsKey(label) && state.count < section.items.size()) {
      Item item = section.items.get(state.count++);
      if (item instanceof Item.Label each) {
        known.put(each.symbol, state.next);
      }
      long size = fixedSize(item);
      state.next =
          size < 0
              ? new Offset(++runs, 0)
              : new Offset(state.next.run(), state.next.distance() + size);
    }
  }

  /** Negative if the size is settled only by layout. */
  private static long fixedSize(Item item) {
    if (item instanceof Item.Fill fill) {
      return fill.kind == Item.Fill.Kind.COUNT && fill.amount instanceof Expression.Constant count
          ? count.value() * fill.copyBytes
          : -1;
    }
    return item instanceof Item.Instruction || item instanceof Item.Leb128 ? -1 : item.size;
  }
}
