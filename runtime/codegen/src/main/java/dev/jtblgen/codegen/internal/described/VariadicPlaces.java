package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.VaList.Row;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the rule by which a convention places a variadic argument, by running the convention on
 * sample arguments. So {@code va_arg} agrees with every caller, and a description does not state
 * the rule twice.
 */
final class VariadicPlaces {
  /** Bounds the probing of a convention that never runs out of registers. */
  private static final int MOST_FILLERS = 1 << 10;

  /**
   * An argument on the stack.
   *
   * @param start the offset to which its locations are relative
   * @param isRounded whether the argument may skip bytes to get its alignment
   */
  record OnStack(Placed placed, long start, long bytes, long alignment, boolean isRounded) {}

  /**
   * An argument in {@code count} registers of a row, if so many are left.
   *
   * @param multiple what the index of its first register is a multiple of
   * @param closes whether an argument that does not fit uses up the row
   */
  record InRow(Row row, int count, int multiple, boolean closes) {}

  private final Legalizer graph;
  private final RegisterInfo registers;
  private final List<Row> rows;
  private final long stackAlignment;
  private final Function<List<PassedValue>, Placement> convention;

  VariadicPlaces(
      Legalizer graph,
      RegisterInfo registers,
      List<Row> rows,
      long stackAlignment,
      Function<List<PassedValue>, Placement> convention) {
    this.graph = graph;
    this.registers = registers;
    this.rows = rows;
    this.stackAlignment = stackAlignment;
    this.convention = convention;
  }

  /** How many registers of a row are used up after some arguments. */
  int used(Row row, List<PassedValue> before) {
    Location next = last(before, filler(row.type())).locations().get(0);
    int index = indexIn(row, next);
    if (index < 0 && next instanceof Location.InRegister in) {
      throw graph.refuse(
          "the target passes a variadic %s in %s, which that row of its VaList lacks"
              .formatted(row.type(), in.register().name()));
    }
    return index < 0 ? row.registers().size() : index;
  }

  /** The place of a location in a row, or -1. */
  int indexIn(Row row, Location location) {
    for (int index = 0; index < row.registers().size(); index++) {
      Register member = row.registers().get(index);
      if (location instanceof Location.InRegister in
          && (member.equals(in.register()) || registers.aliases(member).contains(in.register()))) {
        return index;
      }
    }
    return -1;
  }

  OnStack onStack(PassedValue argument) {
    List<PassedValue> before = new ArrayList<>();
    rows.forEach(row -> before.addAll(fillers(row, row.registers().size())));
    PassedValue smallest = filler(ValueType.I8);
    do {
      before.addAll(Collections.nCopies(before.size() + 1, smallest));
    } while (before.size() < MOST_FILLERS && !isOnStack(last(before, smallest)));
    Placed placed = last(before, argument);
    if (placed.locations().isEmpty() || !isOnStack(placed)) {
      throw graph.refuse("va_arg cannot find this type, which the target keeps off the stack");
    }
    long bytes = place(before, argument).stackBytes() - startOf(placed);
    long alignment = stackAlignment;
    boolean isRounded = false;
    for (long skipped = 0; skipped < stackAlignment && alignment > 1; skipped++) {
      long start = startOf(last(before, argument));
      alignment = Long.lowestOneBit(start | alignment);
      isRounded |= start > convention.apply(before).stackBytes();
      before.add(smallest);
    }
    return new OnStack(placed, startOf(placed), bytes, alignment, isRounded);
  }

  /** Empty if the argument is always on the stack, or the registers are saved as part of it. */
  Optional<InRow> inRow(PassedValue argument) {
    Placed alone = last(List.of(), argument);
    if (rows.isEmpty() || isOnStack(alone)) {
      return Optional.empty();
    }
    Row row =
        rows.stream()
            .filter(each -> alone.locations().stream().allMatch(it -> indexIn(each, it) >= 0))
            .findFirst()
            .orElseThrow(() -> graph.refuse("va_arg needs this type in one row of the VaList"));
    int count = alone.locations().size();
    List<PassedValue> allButOne = fillers(row, row.registers().size() - 1);
    if (count > 1 && !isOnStack(last(allButOne, argument))) {
      throw graph.refuse("va_arg cannot read a value that is split between registers and stack");
    }
    allButOne.add(argument);
    return Optional.of(
        new InRow(
            row,
            count,
            Math.max(1, indexIn(row, last(fillers(row, 1), argument).locations().get(0))),
            used(row, allButOne) == row.registers().size()));
  }

  private Placed last(List<PassedValue> before, PassedValue argument) {
    return place(before, argument).arguments().get(before.size());
  }

  private Placement place(List<PassedValue> before, PassedValue argument) {
    List<PassedValue> all = new ArrayList<>(before);
    all.add(argument);
    return convention.apply(all);
  }

  private List<PassedValue> fillers(Row row, int count) {
    return new ArrayList<>(Collections.nCopies(count, filler(row.type())));
  }

  private PassedValue filler(ValueType type) {
    return PassedValue.of(type, Math.min(type.bytes(), stackAlignment), Attribute.VARIADIC);
  }

  private static boolean isOnStack(Placed placed) {
    return placed.locations().stream().allMatch(Location.OnStack.class::isInstance);
  }

  private static long startOf(Placed placed) {
    return ((Location.OnStack) placed.locations().get(0)).offset();
  }
}
