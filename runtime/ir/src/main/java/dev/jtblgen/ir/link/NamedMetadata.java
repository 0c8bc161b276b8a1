package dev.jtblgen.ir.link;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges a library's named metadata into a module's, with LangRef's rules for module flags. */
final class NamedMetadata {
  private static final String FLAGS = "llvm.module.flags";

  // What a flag says must happen when two modules give it different values.
  private static final int ERROR = 1;
  private static final int WARNING = 2;
  private static final int REQUIRE = 3;
  private static final int OVERRIDE = 4;
  private static final int APPEND = 5;
  private static final int APPEND_UNIQUE = 6;
  private static final int MAX = 7;
  private static final int MIN = 8;

  /** Nodes may form cycles. Those that matter here are much shallower than this. */
  private static final int COMPARED_DEPTH = 3;

  private NamedMetadata() {}

  static void add(IrModule module, String name, Metadata.Node node, List<String> warnings) {
    List<Metadata.Node> nodes = module.namedMetadata().get(name);
    nodes = nodes == null ? new ArrayList<>() : nodes;
    module.namedMetadata().put(name, nodes);
    // Metadata about a new copy cannot be a duplicate, which saves a search for each of thousands.
    boolean isNew = node.constant(0) instanceof Global;
    for (int i = 0; !isNew && i < nodes.size(); i++) {
      Metadata.Node own = nodes.get(i);
      if (name.equals(FLAGS) && isSameFlag(own, node)) {
        nodes.set(i, merged(own, node, warnings));
        return;
      }
      if (isSame(own, node, COMPARED_DEPTH)) {
        return;
      }
    }
    nodes.add(node);
  }

  /** Checks each flag that requires another flag to have some value. */
  static void checkRequirements(IrModule module) {
    List<Metadata.Node> flags = module.namedMetadata().getOrDefault(FLAGS, List.of());
    for (Metadata.Node flag : flags) {
      if (behaviour(flag) == REQUIRE
          && value(flag) instanceof Metadata.Node pair
          && pair.elements().size() == 2
          && !has(flags, pair.text(0), pair.elements().get(1))) {
        throw new IrException(
            flag.position(),
            "the module flag '" + pair.text(0) + "' must be " + show(pair.elements().get(1)));
      }
    }
  }

  private static boolean has(List<Metadata.Node> flags, @Nullable String key, Metadata value) {
    for (Metadata.Node flag : flags) {
      if (behaviour(flag) != 0 && Objects.equals(flag.text(1), key)) {
        return isSame(value(flag), value, COMPARED_DEPTH);
      }
    }
    return false;
  }

  /** Zero for a node that is no well-formed flag. */
  private static int behaviour(Metadata.Node flag) {
    return flag.elements().size() == 3
            && flag.text(1) != null
            && flag.constant(0) instanceof Constant.Int number
        ? (int) number.unsignedLong()
        : 0;
  }

  private static Metadata value(Metadata.Node flag) {
    return flag.elements().get(2);
  }

  private static boolean isSameFlag(Metadata.Node own, Metadata.Node other) {
    return behaviour(own) != 0
        && behaviour(other) != 0
        && behaviour(own) != REQUIRE
        && behaviour(other) != REQUIRE
        && Objects.equals(own.text(1), other.text(1));
  }

  private static Metadata.Node merged(
      Metadata.Node own, Metadata.Node other, List<String> warnings) {
    int first = behaviour(own);
    int second = behaviour(other);
    if ((first == OVERRIDE) != (second == OVERRIDE)) {
      return first == OVERRIDE ? own : other;
    }
    if (first == second
        && (first == APPEND || first == APPEND_UNIQUE)
        && value(own) instanceof Metadata.Node head
        && value(other) instanceof Metadata.Node tail) {
      return withValue(own, appended(head, tail, first == APPEND_UNIQUE));
    }
    if (isSame(value(own), value(other), COMPARED_DEPTH)) {
      return own;
    }
    String claim = "the module flag '" + own.text(1) + "' is " + show(value(own));
    if (first == WARNING || second == WARNING) {
      String reason = Conflicts.describe(claim, other.position(), show(value(other)));
      if (first != ERROR && second != ERROR) {
        warnings.add(own.position().render("warning", reason));
      }
      if (first == second) {
        return own;
      }
    }
    // Versions of LLVM differ on whether a flag such as "PIC Level" takes the least or the most.
    int rule = first == WARNING ? second : first;
    if ((rule == MAX || rule == MIN)
        && (second == MAX || second == MIN || second == WARNING)
        && own.constant(2) instanceof Constant.Int mine
        && other.constant(2) instanceof Constant.Int theirs) {
      boolean isMore = theirs.value().compareTo(mine.value()) > 0;
      return withValue(first == rule ? own : other, value(isMore == (rule == MAX) ? other : own));
    }
    throw Conflicts.between(own.position(), claim, other.position(), show(value(other)));
  }

  private static Metadata.Node appended(Metadata.Node head, Metadata.Node tail, boolean isUnique) {
    Metadata.Node all = new Metadata.Node();
    all.elements().addAll(head.elements());
    for (Metadata element : tail.elements()) {
      if (!isUnique
          || all.elements().stream().noneMatch(it -> isSame(it, element, COMPARED_DEPTH))) {
        all.elements().add(element);
      }
    }
    return all;
  }

  private static Metadata.Node withValue(Metadata.Node flag, Metadata value) {
    Metadata.Node changed =
        new Metadata.Node(flag.elements().get(0), flag.elements().get(1), value);
    changed.setPosition(flag.position());
    return changed;
  }

  private static boolean isSame(Metadata left, Metadata right, int depth) {
    if (left instanceof Metadata.Node first && right instanceof Metadata.Node second) {
      boolean isSame = depth > 0 && first.elements().size() == second.elements().size();
      for (int i = 0; isSame && i < first.elements().size(); i++) {
        isSame = isSame(first.elements().get(i), second.elements().get(i), depth - 1);
      }
      return isSame;
    }
    // The generated equals of a record is slow to start.
    if (left instanceof Metadata.Text first && right instanceof Metadata.Text second) {
      return first.text().equals(second.text());
    }
    if (left instanceof Metadata.Literal first && right instanceof Metadata.Literal second) {
      return first.value().equals(second.value());
    }
    return left == Metadata.Absent.NULL && right == Metadata.Absent.NULL;
  }

  private static String show(Metadata value) {
    if (value instanceof Metadata.Literal literal
        && literal.value() instanceof Constant.Int number) {
      return number.signed().toString();
    }
    return value instanceof Metadata.Text text ? "'" + text.text() + "'" : "another value";
  }
}
