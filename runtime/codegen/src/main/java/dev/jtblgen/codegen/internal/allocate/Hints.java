package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Saves the moves that placing bundles in order of priority alone would leave. */
final class Hints {
  /** How often the whole function may be looked through to move bundles aside. */
  private static final int ROUNDS = 16;

  private record Wish(Bundle bundle, Register register, double gain) {}

  private final Code code;
  private final Occupancy occupancy;
  private final Candidates candidates;

  /** A long bundle can be in the way of every wish, and each attempt to move it costs its size. */
  private long budget;

  Hints(Code code, Occupancy occupancy, Candidates candidates) {
    this.code = code;
    this.occupancy = occupancy;
    this.candidates = candidates;
    this.budget = (long) ROUNDS * code.blocks.get(code.blocks.size() - 1).end / Step.SLOTS;
  }

  /**
   * Gives arguments and results their own registers, before a value that could have any takes them.
   */
  void grantFixed() {
    for (Wish wish : wishes()) {
      if (wish.bundle.assigned == null && occupancy.isFree(wish.bundle, wish.register)) {
        occupancy.assign(wish.bundle, wish.register);
        candidates.noteUse(wish.register);
      }
    }
  }

  /** Once all have a register, moves a bundle to its partner's, and the one in the way aside. */
  void mendMissed() {
    for (Wish wish : wishes()) {
      Bundle bundle = wish.bundle;
      Register own = requireNonNull(bundle.assigned);
      Map<Register, Double> gains = candidates.gainsFor(bundle);
      double gain = gains.getOrDefault(wish.register, 0.0) - gains.getOrDefault(own, 0.0);
      if (gain > 0) {
        occupancy.release(bundle);
        if (!take(bundle, wish.register, gain)) {
          occupancy.assign(bundle, own);
        }
      }
    }
  }

  private boolean take(Bundle bundle, Register register, double gain) {
    Set<Bundle> rivals = new LinkedHashSet<>();
    if (!occupancy.forEachRival(bundle, register, it -> !rivals.add(it) || rivals.size() == 1)) {
      return false;
    }
    if (rivals.isEmpty()) {
      occupancy.assign(bundle, register);
      return true;
    }
    if (budget < 0) {
      return false;
    }
    Bundle rival = rivals.iterator().next();
    int work = rival.size();
    for (LiveRange member : rival.members) {
      work += member.mentions.size();
    }
    budget -= work;
    Register held = requireNonNull(rival.assigned);
    occupancy.release(rival);
    occupancy.assign(bundle, register);
    Register other = refuge(rival, held, gain);
    if (other == null) {
      occupancy.release(bundle);
    }
    occupancy.assign(rival, other == null ? held : other);
    return other != null;
  }

  /** A free register that needs no further saving, and loses the bundle less than {@code most}. */
  private @Nullable Register refuge(Bundle bundle, Register held, double most) {
    Map<Register, Double> gains = candidates.gainsFor(bundle);
    double least = gains.getOrDefault(held, 0.0) - most;
    for (List<Register> some : List.of(candidates.hintsFor(bundle), candidates.of(bundle))) {
      for (Register each : some) {
        if (gains.getOrDefault(each, 0.0) > least
            && !candidates.isCostly(each)
            && occupancy.isFree(bundle, each)) {
          return each;
        }
      }
    }
    return null;
  }

  /** The registers that would save a move, the most valuable first. */
  private List<Wish> wishes() {
    Set<Bundle> moved = new LinkedHashSet<>();
    for (Block block : code.blocks) {
      for (Step step : block.steps) {
        for (int at = 0; step.isMove && at < step.mentions.size(); at++) {
          Bundle bundle = step.mentions.get(at).range.bundle;
          if (bundle != null) {
            moved.add(bundle);
          }
        }
      }
    }
    List<Wish> wishes = new ArrayList<>();
    for (Bundle bundle : moved) {
      candidates
          .gainsFor(bundle)
          .forEach(
              (register, gain) -> {
                if (!register.equals(bundle.assigned)) {
                  wishes.add(new Wish(bundle, register, gain));
                }
              });
    }
    wishes.sort(Comparator.comparingDouble(each -> -each.gain));
    return wishes;
  }
}
