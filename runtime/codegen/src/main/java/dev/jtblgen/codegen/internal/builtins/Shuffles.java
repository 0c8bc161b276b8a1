package dev.jtblgen.codegen.internal.builtins;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code shuffle} and {@code shuffle2}, whose masks are known only at run time. */
final class Shuffles {
  private Shuffles() {}

  static @Nullable Overload find(String name, List<SourceType> parameters) {
    int sources = name.equals("shuffle") ? 1 : name.equals("shuffle2") ? 2 : -1;
    if (sources < 0 || parameters.size() != sources + 1) {
      return null;
    }
    SourceType source = parameters.get(0);
    SourceType mask = parameters.get(sources);
    if (source.isPointer()
        || mask.isPointer()
        || mask.element().isFloating()
        || Integer.bitCount(source.lanes()) != 1
        || !parameters.get(sources - 1).is(source)) {
      return null;
    }
    return new Overload(
        new SourceType(source.element(), mask.lanes()),
        call -> {
          List<Term> lanes = new ArrayList<>();
          for (int index = 0; index < sources; index++) {
            lanes.addAll(call.lanes(index));
          }
          return call.lanes(sources).stream().map(index -> pick(lanes, index)).toList();
        });
  }

  /** Only the bits of the index that can count the lanes are read. */
  private static Term pick(List<Term> lanes, Term index) {
    int half = lanes.size() / 2;
    return half == 0
        ? lanes.get(0)
        : index
            .hasAnyOf(half)
            .choose(
                pick(lanes.subList(half, lanes.size()), index),
                pick(lanes.subList(0, half), index));
  }
}
