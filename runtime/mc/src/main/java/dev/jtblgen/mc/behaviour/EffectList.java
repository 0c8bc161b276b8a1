package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.select.BitValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The effects of one instruction, while they are being listed. */
final class EffectList {
  private List<Effect> effects = new ArrayList<>();
  private int locals;

  /** Counts the steps that may change what a term reads. */
  private int changes;

  /** For each cell, the count of changes when it was last written. */
  private final int[] writtenAt;

  EffectList(int cells) {
    writtenAt = new int[cells];
  }

  List<Effect> toList() {
    return List.copyOf(effects);
  }

  int changes() {
    return changes;
  }

  /** Whether a step since that count of changes may have written the cell. */
  boolean wasWritten(Cell cell, int since) {
    return writtenAt[cell.number()] > since;
  }

  void add(Effect effect) {
    effects.add(effect);
    if (effect instanceof Effect.Write write) {
      writtenAt[write.cell().number()] = ++changes;
    } else if (effect instanceof Effect.Store) {
      changes++;
    } else if (effect instanceof Effect.SystemCall) {
      Arrays.fill(writtenAt, ++changes);
    }
  }

  /**
   * Saves a value: the result keeps the value that {@code value} has now, whatever is written
   * later.
   */
  Term keep(Term value) {
    return keepIn(effects, effects.size(), value);
  }

  /** A term that may be used several times before the next step. */
  Term share(Term value) {
    return value instanceof Term.Read ? value : keep(value);
  }

  /** The index of the next step. */
  int mark() {
    return effects.size();
  }

  /**
   * Saves the value that a term had at a {@link #mark}. This inserts a step, so later marks become
   * invalid.
   */
  Term keepAt(int mark, Term value) {
    return keepIn(effects, mark, value);
  }

  Term keepIn(List<Effect> list, int index, Term value) {
    if (Terms.isSettled(value)) {
      return value;
    }
    Term.Local local = new Term.Local(locals++, value.type());
    list.add(index, new Effect.Let(local, value));
    return local;
  }

  /** The effects that {@code steps} adds, which are not added here. */
  List<Effect> collect(Runnable steps) {
    List<Effect> outer = effects;
    List<Effect> inner = new ArrayList<>();
    effects = inner;
    steps.run();
    effects = outer;
    return inner;
  }

  /** Adds effects that were collected. */
  void addAll(List<Effect> collected) {
    effects.addAll(collected);
  }

  void when(Term condition, Runnable steps) {
    BitValue known = Terms.known(condition);
    if (known == null) {
      List<Effect> inner = collect(steps);
      if (!inner.isEmpty() || Terms.loads(condition)) {
        effects.add(new Effect.When(condition, List.copyOf(inner)));
      }
    } else if (!known.isZero()) {
      steps.run();
    }
  }

  /** Adds collected effects under a settled condition, but sets their locals in any case. */
  void addGuarded(Term condition, List<Effect> collected) {
    for (Effect effect : collected) {
      effects.add(
          effect instanceof Effect.Let ? effect : new Effect.When(condition, List.of(effect)));
    }
  }
}
