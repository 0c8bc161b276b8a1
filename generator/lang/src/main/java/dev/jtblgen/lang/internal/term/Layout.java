package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names and types of a record's fields, in order. Records that are built the same way share one
 * layout and hold only an array of values, and the work of merging two layouts is done once.
 */
public final class Layout {
  /** One field. */
  public record Slot(Symbol name, Type type, boolean hasFieldKeyword) {}

  /** The result of inheriting from a class. */
  public static final class Merge {
    public final Layout layout;

    /** For each slot of the result, the class's slot that fills it, or -1. */
    public final int[] sources;

    private Merge(Layout layout, int[] sources) {
      this.layout = layout;
      this.sources = sources;
    }
  }

  private final PrefixTable<Slot> slots;
  private @Nullable Map<Symbol, Layout> extensions;
  private @Nullable Map<Layout, Merge> merges;

  /** The empty layout, from which all others of a load grow. */
  public Layout() {
    this(new PrefixTable<>());
  }

  private Layout(PrefixTable<Slot> slots) {
    this.slots = slots;
  }

  public int size() {
    return slots.size;
  }

  public Slot slot(int index) {
    return slots.get(index);
  }

  /** The index of a field, or -1. */
  public int indexOf(Symbol name) {
    return slots.indexOf(name.id);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      names.add(slot(i).name().text);
    }
    return names;
  }

  /** This layout with a new field at its end. */
  public Layout plus(Slot slot) {
    if (extensions == null) {
      extensions = new HashMap<>(2);
    }
    Layout known = extensions.get(slot.name());
    if (known == null
        || !known.slot(size()).type().equals(slot.type())
        || known.slot(size()).hasFieldKeyword() != slot.hasFieldKeyword()) {
      known = new Layout(slots.plus(slot.name().id, slot));
      extensions.put(slot.name(), known);
    }
    return known;
  }

  /** Adds the fields of a parent. A field that is here already keeps its place and type. */
  public Merge merge(Layout parent) {
    if (merges == null) {
      merges = new HashMap<>(2);
    }
    Merge known = merges.get(parent);
    if (known == null) {
      PrefixTable<Slot> all = slots;
      for (int i = 0; size() > 0 && i < parent.size(); i++) {
        all = all.plus(parent.slot(i).name().id, parent.slot(i));
      }
      Layout layout = size() == 0 ? parent : all.size == size() ? this : new Layout(all);
      int[] sources = new int[layout.size()];
      for (int i = 0; i < sources.length; i++) {
        sources[i] = parent.indexOf(layout.slot(i).name());
      }
      known = new Merge(layout, sources);
      merges.put(parent, known);
    }
    return known;
  }
}
