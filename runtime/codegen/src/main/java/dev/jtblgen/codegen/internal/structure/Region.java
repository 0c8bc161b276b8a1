package dev.jtblgen.codegen.internal.structure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop, or the whole graph. It is entered only at its header. */
final class Region {
  final Node header;
  @Nullable Region parent;

  /** The edges that leave the region, once {@link LoopExits} has been over it. */
  final List<Edge> exits = new ArrayList<>();

  Region(Node header, @Nullable Region parent) {
    this.header = header;
    this.parent = parent;
  }

  boolean contains(Node node) {
    Region region = node.region();
    while (region != null && region != this) {
      region = region.parent;
    }
    return region != null;
  }
}
