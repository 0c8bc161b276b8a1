package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.CannotExecute;
import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.Dispatcher;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.AccessFault;
import dev.jtblgen.iss.internal.translate.Handover;
import dev.jtblgen.iss.internal.translate.Heuristics;
import dev.jtblgen.iss.internal.translate.Translator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a run. It interprets, and hands the blocks that have become hot to the translator.
 */
final class Engine {
  /** The program's output is flushed after about this many instructions. */
  private static final int FLUSH_INTERVAL = 1 << 22;

  private final Core core;
  private final CodeCache code;
  private final Heuristics heuristics;
  private final Handover handover;
  private final Host host;
  private final Streams streams;
  private final Function<CannotExecute, Stop.Fault> diagnosis;
  private final @Nullable Tracing tracing;
  private final boolean stopsWhenStuck;

  private volatile boolean isInterrupted;
  private @Nullable Stop requested;

  // Counts of instructions.
  private long start;
  private long limit;
  private long nextFlush;

  private boolean startsBlock;
  private boolean wasBranchWithDelaySlot;

  Engine(
      Core core,
      CodeCache code,
      Translator translator,
      Host host,
      Streams streams,
      Function<CannotExecute, Stop.Fault> diagnosis,
      @Nullable Tracing tracing,
      SimulationBuilder settings) {
    this.core = core;
    this.code = code;
    heuristics = new Heuristics(code, translator, tracing == null ? settings.threshold : 0);
    handover = new Handover(core, code, translator, this::runUntil);
    this.host = host;
    this.streams = streams;
    this.diagnosis = diagnosis;
    this.tracing = tracing;
    stopsWhenStuck = settings.stopsWhenStuck;
  }

  void interrupt() {
    isInterrupted = true;
  }

  /** Stops the run after the current instruction. */
  void request(Stop stop) {
    requested = stop;
  }

  Stop run(long most) {
    requested = null;
    start = core.instructions;
    limit = start + Math.min(most, Long.MAX_VALUE - start);
    try {
      return runToStop();
    } catch (AccessFault fault) {
      Stop.Access access = fault.isStore ? Stop.Access.STORE : Stop.Access.LOAD;
      return new Stop.BadAccess(access, fault.space, fault.address, fault.size);
    } catch (CannotExecute failure) {
      return diagnosis.apply(failure);
    } catch (Host.FaultException abandoned) {
      return abandoned.fault;
    } finally {
      streams.flush();
    }
  }

  private Stop runToStop() {
    while (true) {
      handover.reset(limit);
      runUntil(Dispatcher.NO_CALLER, 0);
      Stop stop = stop(code.find(core.pc));
      if (stop != null) {
        if (stop instanceof Stop.Interrupted) {
          isInterrupted = false;
        }
        return stop;
      }
    }
  }

  /** Why the run must stop before an instruction, which may not be decoded yet. */
  private @Nullable Stop stop(@Nullable GuestInstruction next) {
    if (host.exit() != null || requested != null) {
      return host.exit() != null ? host.exit() : requested;
    } else if (core.instructions > start
        && (next == null ? code.isBreakpoint(core.pc) : next.isBreakpoint)) {
      return new Stop.AtBreakpoint();
    } else if (core.instructions == limit) {
      return new Stop.LimitReached();
    }
    return isInterrupted ? new Stop.Interrupted() : null;
  }

  /** See {@link Handover.Driver}. */
  private boolean runUntil(long returnAddress, int depth) {
    startsBlock = handover.mayEnter();
    while (!handover.isUnwinding()) {
      GuestInstruction instruction = code.find(core.pc);
      if (stop(instruction) != null) {
        break;
      } else if (core.instructions >= nextFlush) {
        streams.flush();
        nextFlush = core.instructions + FLUSH_INTERVAL;
      }
      boolean mayEnter = handover.mayEnter();
      instruction = instruction == null ? code.decode(core.pc) : instruction;
      if (mayEnter && core.pc == returnAddress && depth > 0) {
        return true;
      } else if (mayEnter
          && (startsBlock || instruction.code != null)
          && core.pc != returnAddress
          && !(stopsWhenStuck && instruction.maySpin)
          && heuristics.runsTranslated(instruction, core.instructions)) {
        handover.run(returnAddress, depth);
        startsBlock = handover.mayEnter();
      } else {
        interpret(instruction);
        handover.noteInterpreted();
      }
    }
    return false;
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
    boolean wasInDelaySlot = core.isInDelaySlot;
    advance(instruction);
    if (stopsWhenStuck && isStuckAfter(instruction, wasInDelaySlot)) {
      request(new Stop.Stuck());
    }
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

  /**
   * Whether a jump has just gone to itself, and neither the jump nor its delay slot has any other
   * effect.
   */
  private boolean isStuckAfter(GuestInstruction last, boolean wasInDelaySlot) {
    if (!last.footprint.isInert() || core.isInDelaySlot) {
      return false;
    } else if (!wasInDelaySlot) {
      return core.pc == last.address;
    }
    GuestInstruction branch = code.find(core.pc);
    return branch != null
        && branch.next == last.address
        && branch.hasDelaySlot
        && branch.footprint.isInert()
        && !last.footprint.mayJump();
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
      code.noteJump(instruction, target);
      core.afterDelaySlot = target;
      core.pc = core.isInDelaySlot ? next : target;
    }
  }
}
