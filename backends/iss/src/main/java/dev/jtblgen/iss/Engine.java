package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.CannotExecute;
import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.AccessFault;
import dev.jtblgen.iss.internal.translate.Translator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a run. It interprets, and hands the blocks that have become hot to the translator.
 */
final class Engine {
  /** Translated code comes back after about this many instructions, to notice an interruption. */
  private static final int SLICE = 1 << 18;

  /** Output does not wait in a buffer for more instructions than these. */
  private static final int FLUSH_INTERVAL = 1 << 22;

  private final Core core;
  private final CodeCache code;
  private final Translator translator;
  private final Host host;
  private final Streams streams;
  private final Function<CannotExecute, Stop.Fault> diagnosis;
  private final @Nullable Tracing tracing;

  /** The runs of a block after which it is translated; 0 for never. */
  private final int threshold;

  private volatile boolean isInterrupted;
  private @Nullable Stop requested;
  private boolean startsBlock = true;
  private boolean wasBranchWithDelaySlot;

  Engine(
      Core core,
      CodeCache code,
      Translator translator,
      Host host,
      Streams streams,
      Function<CannotExecute, Stop.Fault> diagnosis,
      @Nullable Tracing tracing,
      int threshold) {
    this.core = core;
    this.code = code;
    this.translator = translator;
    this.host = host;
    this.streams = streams;
    this.diagnosis = diagnosis;
    this.tracing = tracing;
    this.threshold = tracing == null ? threshold : 0;
  }

  void interrupt() {
    isInterrupted = true;
  }

  /** Stops the run after the current instruction. */
  void request(Stop stop) {
    requested = stop;
  }

  Stop run(long limit) {
    requested = null;
    try {
      return loop(limit);
    } catch (AccessFault fault) {
      Stop.Access access = fault.isStore ? Stop.Access.STORE : Stop.Access.LOAD;
      return new Stop.BadAccess(access, fault.space, fault.address, fault.size);
    } catch (CannotExecute failure) {
      return diagnosis.apply(failure);
    } catch (Host.Refusal refusal) {
      return refusal.fault;
    } finally {
      streams.flush();
    }
  }

  private Stop loop(long limit) {
    long start = core.instructions;
    long nextFlush = start + FLUSH_INTERVAL;
    boolean mayEnter = true;
    while (true) {
      long left = limit - (core.instructions - start);
      Stop stop = host.exit() != null ? host.exit() : requested;
      if (stop != null) {
        return stop;
      } else if (left == 0) {
        // The next run would pass over the breakpoint.
        boolean isAtBreakpoint = limit > 0 && code.isBreakpoint(core.pc);
        return isAtBreakpoint ? new Stop.AtBreakpoint() : new Stop.LimitReached();
      }
      GuestInstruction instruction = code.find(core.pc);
      if (left < limit
          && (instruction == null ? code.isBreakpoint(core.pc) : instruction.isBreakpoint)) {
        return new Stop.AtBreakpoint();
      } else if (isInterrupted) {
        isInterrupted = false;
        return new Stop.Interrupted();
      } else if (core.instructions >= nextFlush) {
        streams.flush();
        nextFlush = core.instructions + FLUSH_INTERVAL;
      }
      instruction = instruction == null ? code.decode(core.pc) : instruction;
      if (mayEnter && left > Translator.OVERRUN && isTranslated(instruction)) {
        mayEnter = translator.run((int) Math.min(SLICE, left - Translator.OVERRUN));
        startsBlock = mayEnter;
      } else {
        interpret(instruction);
        mayEnter = true;
      }
    }
  }

  private boolean isTranslated(GuestInstruction instruction) {
    if (core.isInDelaySlot) {
      return false;
    } else if (instruction.code == null
        && startsBlock
        && threshold > 0
        && ++instruction.heat % threshold == 0) {
      translator.translate(instruction);
    }
    return instruction.code != null;
  }

  private void interpret(GuestInstruction instruction) {
    if (tracing != null) {
      tracing.begin();
    }
    core.jumps = false;
    core.skips = false;
    // Counted first, since the instruction may overwrite itself and so leave the cache.
    instruction.executions++;
    try {
      instruction.action.run();
    } catch (RuntimeException failure) {
      instruction.executions--;
      throw failure;
    }
    if (instruction.footprint.accesses() > 0) {
      code.notePath(instruction, core.memory.takeSlowestPath());
    }
    advance(instruction);
    startsBlock =
        !instruction.hasDelaySlot
            && (wasBranchWithDelaySlot
                || instruction.footprint.mayJump()
                || !instruction.isTranslatable());
    wasBranchWithDelaySlot = instruction.hasDelaySlot;
    if (tracing != null) {
      tracing.end(instruction);
    }
  }

  private void advance(GuestInstruction instruction) {
    boolean isTaken = core.jumps || core.skips;
    long next = core.isInDelaySlot ? core.afterDelaySlot : instruction.next;
    core.instructions++;
    core.cycles += isTaken ? instruction.cyclesIfTaken : instruction.cycles;
    core.isInDelaySlot = core.jumps && !core.skips && instruction.hasDelaySlot;
    core.pc = next;
    if (isTaken) {
      long target = core.jumps ? core.target : next + code.sizeAt(next);
      instruction.noteJump(target);
      core.afterDelaySlot = target;
      core.pc = core.isInDelaySlot ? next : target;
    }
  }
}
