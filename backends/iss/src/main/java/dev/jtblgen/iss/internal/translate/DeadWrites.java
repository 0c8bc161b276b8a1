package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Drops the writes that a later instruction of the block replaces unread, as most writes of flags
 * are. Every cell is live before an access to memory, since the access may fail.
 */
final class DeadWrites {
  private final BitSet deadCells = new BitSet();
  private final BitSet usedLocals = new BitSet();

  private DeadWrites() {}

  /** The remaining effects of each instruction. */
  static List<List<Effect>> removeFrom(Block block) {
    DeadWrites pass = new DeadWrites();
    List<List<Effect>> remaining = new ArrayList<>();
    for (int index = block.instructions().size() - 1; index >= 0; index--) {
      GuestInstruction instruction = block.instructions().get(index);
      pass.usedLocals.clear();
      remaining.add(pass.prune(instruction.effects));
      if (instruction.footprint.accesses() > 0) {
        pass.deadCells.clear();
      }
    }
    Collections.reverse(remaining);
    return remaining;
  }

  private List<Effect> prune(List<Effect> effects) {
    List<Effect> kept = new ArrayList<>();
    for (int index = effects.size() - 1; index >= 0; index--) {
      Effect effect = effects.get(index);
      if (effect instanceof Effect.When when) {
        BitSet deadIfSkipped = (BitSet) deadCells.clone();
        List<Effect> body = prune(when.effects());
        deadCells.and(deadIfSkipped);
        if (!body.isEmpty() || loads(when.condition())) {
          use(when.condition());
          kept.add(new Effect.When(when.condition(), body));
        }
      } else if (isNeeded(effect)) {
        kept.add(effect);
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  /** Also notes what a needed effect reads and writes. */
  private boolean isNeeded(Effect effect) {
    if (effect instanceof Effect.Let let) {
      if (!usedLocals.get(let.local().number()) && !loads(let.value())) {
        return false;
      }
      use(let.value());
    } else if (effect instanceof Effect.Write write) {
      if (deadCells.get(write.cell().number()) && !loads(write.value())) {
        return false;
      }
      deadCells.set(write.cell().number());
      use(write.value());
    } else if (effect instanceof Effect.Store store) {
      use(store.address());
      use(store.value());
    } else if (effect instanceof Effect.Jump jump) {
      use(jump.address());
    }
    return true;
  }

  private void use(Term term) {
    if (term instanceof Term.Read read) {
      deadCells.clear(read.cell().number());
    } else if (term instanceof Term.Local local) {
      usedLocals.set(local.number());
    } else if (term instanceof Term.Load load) {
      use(load.address());
    } else if (term instanceof Term.Apply apply) {
      apply.operands().forEach(this::use);
    }
  }

  private static boolean loads(Term term) {
    return term instanceof Term.Load
        || (term instanceof Term.Apply apply
            && apply.operands().stream().anyMatch(DeadWrites::loads));
  }
}
