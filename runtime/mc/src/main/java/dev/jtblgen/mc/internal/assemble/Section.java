package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items that lie together in memory. */
final class Section {
  /** In the order of the image, which leaves out the last. */
  enum Kind {
    CODE,
    CONSTANTS,
    DATA,
    ZEROS,
    NOT_LOADED
  }

  final Kind kind;
  final List<Item> items = new ArrayList<>();
  long alignment = 1;
  long address;

  Section(Kind kind) {
    this.kind = kind;
  }

  /** What the flags of a section make it, or else its name. */
  static Kind kindOf(String name, @Nullable String flags) {
    if (flags != null && flags.contains("x")) {
      return Kind.CODE;
    }
    if (name.matches("\\.(note|comment|debug|\\w+\\.attributes).*")
        && (flags == null || !flags.contains("a"))) {
      return Kind.NOT_LOADED;
    }
    if (name.matches("\\.(text|init|fini)(\\..*)?")) {
      return Kind.CODE;
    }
    if (name.matches("\\.[st]?bss(\\..*)?")) {
      return Kind.ZEROS;
    }
    return name.matches("\\.s?rodata(\\..*)?") ? Kind.CONSTANTS : Kind.DATA;
  }
}
