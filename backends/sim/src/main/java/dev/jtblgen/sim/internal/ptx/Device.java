package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.HashMap;
import java.util.Map;

/** What all threads of a launch share besides memory. */
final class Device {
  private final Program program;
  private final Dispatch dispatch;
  private final Grid grid;
  private final Step[] steps;
  private final StringBuilder output = new StringBuilder();
  private final Map<Long, Region> heap = new HashMap<>();
  private long clock;

  Device(Program program, Dispatch dispatch, Grid grid) {
    this.program = program;
    this.dispatch = dispatch;
    this.grid = grid;
    this.steps = program.steps().toArray(new Step[0]);
  }

  Program program() {
    return program;
  }

  Dispatch dispatch() {
    return dispatch;
  }

  Grid grid() {
    return grid;
  }

  Step[] steps() {
    return steps;
  }

  StringBuilder output() {
    return output;
  }

  /** The live results of {@code malloc}, by address. */
  Map<Long, Region> heap() {
    return heap;
  }

  /** Time passes only when a clock is read. */
  long tick() {
    return ++clock;
  }
}
