package dev.jtblgen.iss.internal.interpret;

import dev.jtblgen.iss.internal.value.Kernels;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.List;

/** What the effects of one instruction may do, whichever conditions hold. */
public final class Footprint {
  private final List<Cell> written = new ArrayList<>();
  private final List<Long> fixedTargets = new ArrayList<>();
  private int accesses;
  private int nodes;
  private boolean hasLoaded;
  private boolean hasStoredAfterLoad;
  private boolean mayFailAfterWrite;
  private boolean mayJump;
  private boolean hasComputedTarget;
  private boolean needsInterpreter;

  /** Looks through the effects. */
  public Footprint(List<Effect> effects) {
    visit(effects);
  }

  /** The cells that must be restored if the instruction fails. Usually there are none. */
  public List<Cell> cellsAtRisk() {
    return mayFailAfterWrite ? written : List.of();
  }

  /** The number of loads and stores. */
  public int accesses() {
    return accesses;
  }

  /** The number of terms and effects. */
  public int nodes() {
    return nodes;
  }

  /** Whether the instruction may jump or skip. */
  public boolean mayJump() {
    return mayJump;
  }

  /** Whether the effects change no cell and reach neither memory nor the host. */
  public boolean isInert() {
    return written.isEmpty() && accesses == 0 && !needsInterpreter;
  }

  /** The targets that are constants. */
  public List<Long> fixedTargets() {
    return fixedTargets;
  }

  /** Whether the target of every jump is a constant. */
  public boolean hasOnlyFixedTargets() {
    return !hasComputedTarget;
  }

  /** Whether translated code cannot do the effects. */
  public boolean needsInterpreter() {
    return needsInterpreter;
  }

  private void visit(List<Effect> effects) {
    for (Effect effect : effects) {
      nodes++;
      if (effect instanceof Effect.Let let) {
        visit(let.value());
      } else if (effect instanceof Effect.Write write) {
        visit(write.value());
        written.add(write.cell());
      } else if (effect instanceof Effect.Store store) {
        visit(store.address());
        visit(store.value());
        access();
        hasStoredAfterLoad |= hasLoaded;
      } else if (effect instanceof Effect.When when) {
        visit(when.condition());
        visit(when.effects());
      } else if (effect instanceof Effect.Jump jump) {
        visit(jump.address());
        mayJump = true;
        if (jump.address() instanceof Term.Constant target) {
          fixedTargets.add(target.value().bits().longValue());
        } else {
          hasComputedTarget = true;
        }
      } else {
        mayJump |= effect instanceof Effect.Skip;
        mayFailAfterWrite |= !written.isEmpty();
        needsInterpreter = true;
      }
    }
  }

  private void visit(Term term) {
    nodes++;
    needsInterpreter |= term.type().bits() > Long.SIZE;
    if (term instanceof Term.Load load) {
      visit(load.address());
      access();
      hasLoaded = true;
    } else if (term instanceof Term.Apply apply) {
      needsInterpreter |= !Kernels.fits(apply);
      for (Term operand : apply.operands()) {
        visit(operand);
      }
    }
  }

  private void access() {
    accesses++;
    mayFailAfterWrite |= !written.isEmpty();
    // After a failed access the interpreter runs the whole instruction again. Its loads must then
    // give the same values, which an earlier store could prevent.
    needsInterpreter |= hasStoredAfterLoad;
  }
}
