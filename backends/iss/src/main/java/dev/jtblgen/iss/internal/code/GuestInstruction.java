package dev.jtblgen.iss.internal.code;

import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.interpret.Footprint;
import dev.jtblgen.iss.internal.interpret.Interpreter;
import dev.jtblgen.iss.internal.memory.AccessPath;
import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.instruction.InstructionFlag;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The instruction at one address of the program, and what is known of its runs. */
public final class GuestInstruction {
  private static final long FIRST_MERGE_INTERVAL = 50_000;

  public final long address;

  /** The address of the instruction that follows in memory. */
  public final long next;

  public final InstructionSet.Match match;

  /**
   * The effects for translated code, in which a skip has become a jump. The interpreter runs the
   * original effects, since the jump would be wrong in a delay slot.
   */
  public final List<Effect> effects;

  public final Footprint footprint;
  public final Runnable action;
  public final int cycles;
  public final int cyclesIfTaken;
  public final boolean hasDelaySlot;

  /** Whether the instruction seems to be a call. */
  public final boolean isCall;

  /** Whether the instruction is inert and has its own address as a constant target. */
  public final boolean maySpin;

  /** Where the interpreter has seen the instruction jump to a computed address. */
  public final Set<Long> targets = new HashSet<>();

  /**
   * The number of bytes on which the effects depend. A skip depends on the next instruction too.
   */
  final int reach;

  private final boolean isExpensive;

  /** Translated code adds to these two only in a run with a profile. */
  public long executions;

  public long timesTaken;

  /** How often the interpreter has come here at the start of a block. */
  public long heat;

  /**
   * Like {@link #heat}, but a run during a sample counts more. The region planner prefers heavy
   * blocks.
   */
  public long weight;

  /** How often the dispatcher may still come here before the function's regions are merged. */
  public long visitsBeforeMerge = FIRST_MERGE_INTERVAL;

  public long mergeInterval = FIRST_MERGE_INTERVAL;

  /**
   * How the instruction must reach memory. It is {@code INTERPRETED} if it must not be translated.
   */
  public AccessPath path = AccessPath.DIRECT;

  /** How often an access has needed the interpreter. */
  int interpretedAccesses;

  public boolean isBreakpoint;

  /** The translated code that can start here, at its entry {@link #entry}. */
  public @Nullable TranslatedCode code;

  public int entry;

  GuestInstruction(
      long address,
      InstructionSet.Match match,
      List<Effect> stated,
      List<Effect> effects,
      int reach,
      Core core) {
    Behaviours behaviours = match.variant().behaviours;
    this.address = address;
    this.match = match;
    this.effects = effects;
    this.reach = reach;
    next = (address + match.size()) & Bits.mask(behaviours.addressType().bits());
    footprint = new Footprint(effects);
    action = Interpreter.compile(stated, footprint, core);
    cycles = behaviours.cycles(match.instruction().opcode());
    cyclesIfTaken = behaviours.cyclesIfTaken(match.instruction().opcode());
    hasDelaySlot = match.has(InstructionFlag.HAS_DELAY_SLOT) && footprint.mayJump();
    isCall =
        footprint.mayJump()
            && (match.has(InstructionFlag.IS_CALL)
                || Functions.keep(effects, likelyReturnAddress()));
    maySpin = footprint.isInert() && footprint.fixedTargets().contains(address);
    isExpensive = Math.max(cycles, cyclesIfTaken) > Counter.MOST_CYCLES;
  }

  long likelyReturnAddress() {
    return hasDelaySlot ? next + match.size() : next;
  }

  /** Whether translated code may hold the instruction. */
  public boolean isTranslatable() {
    return path != AccessPath.INTERPRETED
        && !isBreakpoint
        && !isExpensive
        && !footprint.needsInterpreter();
  }

  /** Allows this many more visits of the dispatcher before the next merge. */
  public void setMergeInterval(long visits) {
    mergeInterval = visits;
    visitsBeforeMerge = visits;
  }

  /** The cycles of all its runs. */
  public long totalCycles() {
    return (executions - timesTaken) * cycles + timesTaken * cyclesIfTaken;
  }
}
