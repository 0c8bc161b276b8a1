package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Limit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A list of parent classes, and all that follows from it. Records with the same parents share one.
 */
public final class Ancestry {
  private final @Nullable Ancestry shorter;
  private final @Nullable Entity lastParent;
  private final Map<Entity, Ancestry> longer = new HashMap<>(2);

  /** The length of {@link #superclasses()}. */
  private final int count;

  private PrefixTable<Entity> members;
  private @Nullable Type type;

  /** The ancestry with no parents, from which all others of a load grow. */
  public Ancestry() {
    this.shorter = null;
    this.lastParent = null;
    this.count = 0;
    this.members = new PrefixTable<>();
  }

  private Ancestry(Ancestry shorter, Entity parent) {
    this.shorter = shorter;
    this.lastParent = parent;
    this.count = shorter.count + parent.ancestry.count + 1;
    Limit.SUPERCLASSES.check(count);
    this.members =
        (shorter.count == 0 ? parent.ancestry.members : union(shorter.members, parent.ancestry))
            .plus(parent.ordinal, parent);
  }

  private static PrefixTable<Entity> union(PrefixTable<Entity> members, Ancestry more) {
    PrefixTable<Entity> all = members;
    for (int i = 0; i < more.members.size; i++) {
      Entity member = more.members.get(i);
      all = all.plus(member.ordinal, member);
    }
    return all;
  }

  public Ancestry plus(Entity parent) {
    Ancestry known = longer.get(parent);
    if (known == null) {
      known = new Ancestry(this, parent);
      longer.put(parent, known);
    }
    return known;
  }

  public boolean contains(Entity ancestor) {
    return members.indexOf(ancestor.ordinal) >= 0;
  }

  public boolean isEmpty() {
    return lastParent == null;
  }

  /**
   * Tells every ancestry grown from this one that a class, used while only declared, now has
   * parents.
   */
  public void refresh(Entity completed) {
    Deque<Ancestry> pending = new ArrayDeque<>(longer.values());
    while (!pending.isEmpty()) {
      Ancestry next = pending.pop();
      if (next.contains(completed)) {
        next.members = union(next.members, completed.ancestry);
      }
      pending.addAll(next.longer.values());
    }
  }

  public List<Entity> parents() {
    List<Entity> parents = new ArrayList<>();
    for (Ancestry link = this; link != null && link.lastParent != null; link = link.shorter) {
      parents.add(link.lastParent);
    }
    Collections.reverse(parents);
    return parents;
  }

  /** Every superclass after its own. One that is reached along two paths is listed twice. */
  public List<Entity> superclasses() {
    List<Entity> all = new ArrayList<>(count);
    Deque<Ancestry> pending = new ArrayDeque<>();
    pending.push(this);
    while (!pending.isEmpty() && all.size() <= Limit.SUPERCLASSES.most) {
      Ancestry link = pending.pop();
      if (link.lastParent != null && link.shorter != null) {
        all.add(link.lastParent);
        pending.push(link.shorter);
        pending.push(link.lastParent.ancestry);
      }
    }
    Collections.reverse(all);
    return all;
  }

  /** The type of a def with these parents. */
  public Type type() {
    Type known = type;
    if (known == null) {
      known = Type.recordOf(parents());
      type = known;
    }
    return known;
  }
}
