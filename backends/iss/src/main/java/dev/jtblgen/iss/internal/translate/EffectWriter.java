package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ISTORE;

import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Writes the effects of one instruction. No cell changes before the last access to memory, so the
 * interpreter can run the instruction again if an access fails.
 */
final class EffectWriter {
  private final Bytecode out;
  private final GuestInstruction instruction;
  private final Variables variables;
  private final AccessWriter accesses;
  private final TermWriter terms;
  private final List<Term> deferred = new ArrayList<>();
  private @Nullable Consumer<Term> jumpAtOnce;

  EffectWriter(Bytecode out, Constants constants, Memory memory, GuestInstruction instruction) {
    this.out = out;
    this.instruction = instruction;
    variables = new Variables(out);
    accesses = new AccessWriter(out, constants, variables, memory, instruction.path);
    terms = new TermWriter(out, constants, variables, accesses);
  }

  /**
   * Writes the effects. A computed target is put in {@link Variables#TARGET}.
   *
   * @param jump writes the jump to a target, if the jump is the instruction's last effect
   * @return the targets of the jumps that must wait for later effects or a delay slot. {@link
   *     Variables#JUMP} numbers them from 1
   */
  List<Term> write(List<Effect> effects, Consumer<Term> jump) {
    List<Cell> atRisk = instruction.footprint.cellsAtRisk();
    if (atRisk.isEmpty() && !instruction.hasDelaySlot && jumpsOnlyLast(effects, true)) {
      jumpAtOnce = jump;
    } else if (instruction.footprint.mayJump()) {
      out.emit(ICONST_0);
      out.visitVarInsn(ISTORE, Variables.JUMP);
    }
    atRisk.forEach(variables::buffer);
    declareConditionalLocals(effects, false);
    write(effects);
    variables.commit();
    return deferred;
  }

  private static boolean jumpsOnlyLast(List<Effect> effects, boolean isLast) {
    for (int index = 0; index < effects.size(); index++) {
      boolean endsAll = isLast && index == effects.size() - 1;
      Effect effect = effects.get(index);
      if (effect instanceof Effect.When when
          ? !jumpsOnlyLast(when.effects(), endsAll)
          : effect instanceof Effect.Jump && !endsAll) {
        return false;
      }
    }
    return true;
  }

  /** The JVM's verifier cannot see that a local is read only where it was set. */
  private void declareConditionalLocals(List<Effect> effects, boolean isConditional) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.When when) {
        declareConditionalLocals(when.effects(), true);
      } else if (isConditional && effect instanceof Effect.Let let) {
        out.push(0, let.local().type());
        variables.access(ISTORE, let.local());
      }
    }
  }

  private void write(List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Let let) {
        terms.push(let.value());
        variables.access(ISTORE, let.local());
      } else if (effect instanceof Effect.Write write) {
        terms.push(write.value());
        variables.write(write.cell());
      } else if (effect instanceof Effect.Store store) {
        accesses.store(
            store.space(),
            store.value().type(),
            store.address().type(),
            () -> terms.push(store.address()),
            () -> terms.push(store.value()));
      } else if (effect instanceof Effect.When when) {
        Label after = new Label();
        terms.branch(when.condition(), false, after);
        write(when.effects());
        out.visitLabel(after);
      } else if (effect instanceof Effect.Jump jump) {
        jump(jump.address());
      } else {
        throw new IllegalArgumentException("only the interpreter does " + effect);
      }
    }
  }

  private void jump(Term target) {
    // If the delay slot fails, the interpreter needs even a constant target.
    if (!(target instanceof Term.Constant) || instruction.hasDelaySlot) {
      terms.push(target);
      out.toLong(target.type());
      out.variable(ISTORE, I64, Variables.TARGET);
    }
    if (jumpAtOnce != null) {
      jumpAtOnce.accept(target);
    } else {
      deferred.add(target);
      out.push(deferred.size());
      out.visitVarInsn(ISTORE, Variables.JUMP);
    }
  }
}
