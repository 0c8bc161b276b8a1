package dev.jtblgen.iss.internal.code;

import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.AccessPath;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.select.BitValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes each instruction once, and forgets it when its bytes change. */
public final class CodeCache {
  private static final int LONGEST_INSTRUCTION = 32;
  private static final int MOST_TARGETS = 256;
  private static final int RECENT = 1 << 16;

  /**
   * An instruction stays in the interpreter once it has been overwritten this often, or has made
   * this many accesses that need the interpreter.
   */
  private static final int MOST_INVALIDATIONS = 8;

  private final InstructionSet instructionSet;
  private final Space space;
  private final Core core;
  private final int unitBits;
  private final Map<Long, GuestInstruction> all = new HashMap<>();

  /** A direct-mapped cache of {@link #all}. */
  private final @Nullable GuestInstruction[] recent = new GuestInstruction[RECENT];

  private final Map<Long, Integer> rewrites = new HashMap<>();
  private final Functions functions = new Functions();
  private final Set<Long> breakpoints = new HashSet<>();
  private Consumer<GuestInstruction> onChange = instruction -> {};
  private Consumer<GuestInstruction> onForget = instruction -> {};

  /** Fetches from one space. */
  public CodeCache(InstructionSet instructionSet, Space space, Core core) {
    this.instructionSet = instructionSet;
    this.space = space;
    this.core = core;
    unitBits = Integer.numberOfTrailingZeros(instructionSet.unit());
    space.onCodeChange(this::forget);
  }

  /** Sets the listener that is called when an instruction's translations become invalid. */
  public void onChange(Consumer<GuestInstruction> listener) {
    onChange = listener;
  }

  /**
   * Sets the listener that is called when an instruction is overwritten, after that of {@link
   * #onChange}.
   */
  public void onForget(Consumer<GuestInstruction> listener) {
    onForget = listener;
  }

  /** What is known of the functions. */
  public Functions functions() {
    return functions;
  }

  /** The instructions that are decoded. */
  public Collection<GuestInstruction> instructions() {
    return all.values();
  }

  /** The instruction at an address, if it is decoded. */
  public @Nullable GuestInstruction find(long address) {
    int slot = slot(address);
    GuestInstruction instruction = recent[slot];
    if (instruction == null || instruction.address != address) {
      instruction = all.get(address);
      recent[slot] = instruction;
    }
    return instruction;
  }

  private int slot(long address) {
    return (int) (address >>> unitBits) & (RECENT - 1);
  }

  /** The size of the instruction at an address, or 0 if there is none. */
  public int sizeAt(long address) {
    GuestInstruction known = find(address);
    if (known != null) {
      return known.match.size();
    }
    byte[] bytes = space.fetch(address, LONGEST_INSTRUCTION);
    return instructionSet.decode(bytes).map(InstructionSet.Match::size).orElse(0);
  }

  /**
   * Adds the instruction at an address that {@link #find} does not know.
   *
   * @throws CannotExecute if there is none that can run
   */
  public GuestInstruction decode(long address) {
    boolean isAligned = Long.numberOfTrailingZeros(address) >= unitBits;
    byte[] bytes = space.fetch(address, isAligned ? LONGEST_INSTRUCTION : 0);
    Optional<InstructionSet.Match> found = instructionSet.decode(bytes);
    List<Effect> effects =
        found
            .flatMap(it -> it.variant().behaviours.of(it.instruction(), address, it.size()))
            .orElseThrow(() -> new CannotExecute(bytes, found));
    InstructionSet.Match match = found.orElseThrow();
    int reach = match.size();
    List<Effect> resolved = effects;
    if (skips(effects) && !match.has(InstructionFlag.HAS_DELAY_SLOT)) {
      int skipped = sizeAt(address + reach);
      if (skipped > 0) {
        reach += skipped;
        BitValue after = BitValue.of(instructionSet.behaviours().addressType(), address + reach);
        resolved = withSkipsAs(new Effect.Jump(new Term.Constant(after)), effects);
      }
    }
    var instruction = new GuestInstruction(address, match, effects, resolved, reach, core);
    instruction.isBreakpoint = breakpoints.contains(address);
    if (rewrites.getOrDefault(address, 0) >= MOST_INVALIDATIONS) {
      instruction.path = AccessPath.INTERPRETED;
    }
    if (instruction.isCall) {
      functions.addReturnAddress(instruction.likelyReturnAddress());
    }
    space.markCode(address, reach);
    all.put(address, instruction);
    return instruction;
  }

  private static boolean skips(List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Skip
          || (effect instanceof Effect.When when && skips(when.effects()))) {
        return true;
      }
    }
    return false;
  }

  private static List<Effect> withSkipsAs(Effect jump, List<Effect> effects) {
    List<Effect> changed = new ArrayList<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.When when) {
        changed.add(new Effect.When(when.condition(), withSkipsAs(jump, when.effects())));
      } else {
        changed.add(effect instanceof Effect.Skip ? jump : effect);
      }
    }
    return changed;
  }

  /** Records the target of a jump that the interpreter has taken. */
  public void noteJump(GuestInstruction instruction, long target) {
    if (instruction.timesTaken++ == 0 || !instruction.footprint.hasOnlyFixedTargets()) {
      if (instruction.isCall) {
        functions.addCallee(target);
      } else if (!instruction.footprint.hasOnlyFixedTargets()
          && instruction.targets.size() < MOST_TARGETS) {
        instruction.targets.add(target);
      }
    }
  }

  /**
   * Records the path that an instruction's accesses have just needed, and invalidates translations
   * that use a faster path.
   */
  public void notePath(GuestInstruction instruction, AccessPath needed) {
    if (needed.compareTo(instruction.path) > 0
        && (needed == AccessPath.CHECKED
            || ++instruction.interpretedAccesses >= MOST_INVALIDATIONS)) {
      instruction.path = needed;
      onChange.accept(instruction);
    }
  }

  /** Sets or clears a breakpoint. */
  public void setBreakpoint(long address, boolean isSet) {
    if (isSet) {
      breakpoints.add(address);
    } else {
      breakpoints.remove(address);
    }
    GuestInstruction instruction = find(address);
    if (instruction != null) {
      instruction.isBreakpoint = isSet;
      onChange.accept(instruction);
    }
  }

  /** Whether there is a breakpoint at an address. */
  public boolean isBreakpoint(long address) {
    return breakpoints.contains(address);
  }

  private void forget(Range changed) {
    for (long back = 1 - changed.size(); back < 2 * LONGEST_INSTRUCTION; back++) {
      GuestInstruction instruction = all.get(changed.start() - back);
      if (instruction != null && changed.overlaps(instruction.address, instruction.reach)) {
        all.remove(instruction.address);
        recent[slot(instruction.address)] = null;
        rewrites.merge(instruction.address, 1, (a, b) -> Math.min(a + b, MOST_INVALIDATIONS));
        onChange.accept(instruction);
        onForget.accept(instruction);
      }
    }
  }
}
