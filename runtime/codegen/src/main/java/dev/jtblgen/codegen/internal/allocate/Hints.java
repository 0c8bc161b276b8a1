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

/**
 * Assigns bundles to their hinted registers, which saves moves that the order of priority alone
 * would leave.
 */
final class Hints {
  /** How often the whole function may be looked through to move bundles aside. */
  private static final int ROUNDS = 16;

  private record Hint(Bundle bundle, Register register, double gain) {}

  private final Code code;
  private final InterferenceMatrix interference;
  private final AllocationOrder candidates;

  /**
   * Limits the work: a long bundle can block every hint, and each attempt to move it costs its
   * size.
   */
  private long budget;

  Hints(Code code, InterferenceMatrix interference, AllocationOrder candidates) {
    this.code = code;
    this.interference = interference;
    this.candidates = candidates;
    this.budget =
        (long) ROUNDS * code.blocks.get(code.blocks.size() - 1).end / NumberedInstruction.SLOTS;
  }

  /**
   * Assigns arguments and results their hinted registers first, before unconstrained values take
   * them.
   */
  void grantFixed() {
    for (Hint hint : hints()) {
      if (hint.bundle.assigned == null && interference.isFree(hint.bundle, hint.register)) {
        interference.assign(hint.bundle, hint.register);
        candidates.noteUse(hint.register);
      }
    }
  }

  /**
   * After assignment, moves a bundle to its copy partner's register, and moves the occupant
   * elsewhere.
   */
  void reassignMissed() {
    for (Hint hint : hints()) {
      Bundle bundle = hint.bundle;
      Register own = requireNonNull(bundle.assigned);
      Map<Register, Double> gains = candidates.gainsFor(bundle);
      double gain = gains.getOrDefault(hint.register, 0.0) - gains.getOrDefault(own, 0.0);
      if (gain > 0) {
        interference.release(bundle);
        if (!take(bundle, hint.register, gain)) {
          interference.assign(bundle, own);
        }
      }
    }
  }

  private boolean take(Bundle bundle, Register register, double gain) {
    Set<Bundle> rivals = new LinkedHashSet<>();
    if (!interference.forEachRival(bundle, register, it -> !rivals.add(it) || rivals.size() == 1)) {
      return false;
    }
    if (rivals.isEmpty()) {
      interference.assign(bundle, register);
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
    interference.release(rival);
    interference.assign(bundle, register);
    Register other = otherRegisterFor(rival, held, gain);
    if (other == null) {
      interference.release(bundle);
    }
    interference.assign(rival, other == null ? held : other);
    return other != null;
  }

  /**
   * A free register for a displaced bundle that needs no further saving, and that costs the bundle
   * less than {@code most} in extra moves.
   */
  private @Nullable Register otherRegisterFor(Bundle bundle, Register held, double most) {
    Map<Register, Double> gains = candidates.gainsFor(bundle);
    double least = gains.getOrDefault(held, 0.0) - most;
    for (List<Register> some : List.of(candidates.hintsFor(bundle), candidates.of(bundle))) {
      for (Register each : some) {
        if (gains.getOrDefault(each, 0.0) > least
            && !candidates.isCostly(each)
            && interference.isFree(bundle, each)) {
          return each;
        }
      }
    }
    return null;
  }

  /** The hints that would save a move, the most valuable first. */
  private List<Hint> hints() {
    Set<Bundle> moved = new LinkedHashSet<>();
    for (Block block : code.blocks) {
      for (NumberedInstruction step : block.steps) {
        for (int at = 0; step.isMove && at < step.mentions.size(); at++) {
          Bundle bundle = step.mentions.get(at).range.bundle;
          if (bundle != null) {
            moved.add(bundle);
          }
        }
      }
    }
    List<Hint> hints = new ArrayList<>();
    for (Bundle bundle : moved) {
      candidates
          .gainsFor(bundle)
          .forEach(
              (register, gain) -> {
                if (!register.equals(bundle.assigned)) {
                  hints.add(new Hint(bundle, register, gain));
                }
              });
    }
    hints.sort(Comparator.comparingDouble(each -> -each.gain));
    return hints;
  }
}
