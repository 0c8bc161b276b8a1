package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import dev.jtblgen.iss.Watchpoint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs the program for a debugger, with the debugger's breakpoints and watchpoints. */
final class Execution {
  /** Software and hardware breakpoints are the same here, but a debugger may set both at once. */
  private record Breakpoint(long address, boolean isHardware) {}

  private final Simulation simulation;
  private final long limit;
  private final Set<Breakpoint> breakpoints = new HashSet<>();
  private final Map<Watchpoint, Long> watchpoints = new HashMap<>();
  private final AtomicBoolean isInterrupted = new AtomicBoolean();

  private Stop last = new Stop.AtBreakpoint();
  private long stoppedAt;
  private boolean isDetached;
  private boolean isOver;

  Execution(Simulation simulation, long limit) {
    this.simulation = simulation;
    this.limit = limit;
    this.stoppedAt = simulation.pc();
  }

  /** May be called from any thread. */
  void interrupt() {
    isInterrupted.set(true);
    simulation.interrupt();
  }

  Stop last() {
    return last;
  }

  boolean isOver() {
    return isOver;
  }

  boolean isOutOfSteps() {
    return simulation.instructions() >= limit;
  }

  void setBreakpoint(long address, boolean isHardware, boolean isSet) {
    if (isSet) {
      breakpoints.add(new Breakpoint(address, isHardware));
      simulation.addBreakpoint(address);
    } else {
      breakpoints.remove(new Breakpoint(address, isHardware));
      if (!hasBreakpoint(address)) {
        simulation.removeBreakpoint(address);
      }
    }
  }

  private boolean hasBreakpoint(long address) {
    return breakpoints.contains(new Breakpoint(address, false))
        || breakpoints.contains(new Breakpoint(address, true));
  }

  /** Takes the address by which the debugger knows the watchpoint. */
  void setWatchpoint(Watchpoint point, long address, boolean isSet) {
    if (isSet) {
      watchpoints.put(point, address);
      simulation.addWatchpoint(point);
    } else {
      watchpoints.remove(point);
      simulation.removeWatchpoint(point);
    }
  }

  /** The debugger's address of the first watched byte that an access touched. */
  long addressOf(Stop.AtWatchpoint hit) {
    Watchpoint point = hit.watchpoint();
    return watchpoints.getOrDefault(point, 0L) + Math.max(0, hit.address() - point.address());
  }

  /**
   * Runs one instruction, or up to the next stop. If the debugger passes on the signal of a fault,
   * the program ends.
   */
  void resume(boolean isStep, boolean hasSignal) {
    // On many processors a watchpoint stops before the access. For those, GDB removes it and steps
    // before it reads the new value. Here that step has already happened.
    boolean hasStepped =
        isStep
            && last instanceof Stop.AtWatchpoint hit
            && !watchpoints.containsKey(hit.watchpoint());
    boolean hasJumped = simulation.pc() != stoppedAt;
    if (hasSignal && (last instanceof Stop.Fault || isOutOfSteps())) {
      isOver = true;
    } else if (hasStepped || (hasJumped && !isStep && hasBreakpoint(simulation.pc()))) {
      last = new Stop.AtBreakpoint();
    } else {
      last = simulation.run(Math.min(isStep ? 1 : Long.MAX_VALUE, stepsLeft()));
      isOver = last instanceof Stop.Exited;
    }
    if (last instanceof Stop.Interrupted) {
      isInterrupted.set(false);
    }
    stoppedAt = simulation.pc();
  }

  private long stepsLeft() {
    return Math.max(0, limit - simulation.instructions());
  }

  void detach() {
    isDetached = true;
  }

  /** How the program has ended. It is called once the debugger can no longer interrupt. */
  Stop finish() {
    breakpoints.forEach(each -> simulation.removeBreakpoint(each.address()));
    watchpoints.keySet().forEach(simulation::removeWatchpoint);
    if (!isDetached) {
      return isOver ? last : new Stop.Interrupted();
    }
    Stop stop = simulation.run(stepsLeft());
    return stop instanceof Stop.Interrupted && isInterrupted.get()
        ? simulation.run(stepsLeft())
        : stop;
  }
}
