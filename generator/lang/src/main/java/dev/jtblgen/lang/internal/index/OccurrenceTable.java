package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Occurrence.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The occurrences of a load, in columns and in no order. A scan of half a million takes about a
 * millisecond, which is less than sorting them would add to each load.
 */
final class OccurrenceTable {
  private long[] places = new long[1 << 10];
  private final List<Role> roles = new ArrayList<>();
  private final List<Declaration> targets = new ArrayList<>();
  private final List<@Nullable Declaration> holders = new ArrayList<>();

  void add(long at, Role role, Declaration target, @Nullable Declaration holder) {
    if (size() == places.length) {
      places = Arrays.copyOf(places, 2 * places.length);
    }
    places[size()] = at;
    roles.add(role);
    targets.add(target);
    holders.add(holder);
  }

  int size() {
    return targets.size();
  }

  long place(int row) {
    return places[row];
  }

  Role role(int row) {
    return roles.get(row);
  }

  Optional<Declaration> holder(int row) {
    return Optional.ofNullable(holders.get(row));
  }

  Declaration target(int row) {
    return targets.get(row);
  }
}
