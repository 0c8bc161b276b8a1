package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.RaceDetector;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.HashMap;
import java.util.Map;

/** What all threads of a launch share besides memory. */
final class Device {
  private final Program program;
  private final Dispatch dispatch;
  private final Grid grid;
  private final DecodedInstruction[] steps;
  private final StringBuilder output = new StringBuilder();
  private final Map<Long, Region> heap = new HashMap<>();
  private final RaceDetector races;
  private final Map<CheckedAddress, Mbarrier> mbarriers = new HashMap<>();
  private final long gridWorkspace;
  private long clock;

  Device(Program program, Dispatch dispatch, Grid grid) {
    this.program = program;
    this.dispatch = dispatch;
    this.grid = grid;
    this.steps = program.steps().toArray(new DecodedInstruction[0]);
    this.races =
        new RaceDetector(
            dispatch.detectsRaces(),
            dispatch.block(),
            grid.blocks().count(),
            (int) grid.cluster().count(),
            grid::position,
            program.locations());
    this.gridWorkspace =
        dispatch.isCooperative()
            ? program.space(Space.GLOBAL).allocate("the grid's barrier", new byte[8], 256).base()
            : 0;
  }

  RaceDetector races() {
    return races;
  }

  /** The initialized mbarriers of the blocks that are running. */
  Map<CheckedAddress, Mbarrier> mbarriers() {
    return mbarriers;
  }

  /** Where cooperative groups keep the barrier of the grid; 0 unless the launch is cooperative. */
  long gridWorkspace() {
    return gridWorkspace;
  }

  void sleep(long nanoseconds) {
    clock += nanoseconds;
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

  DecodedInstruction[] steps() {
    return steps;
  }

  StringBuilder output() {
    return output;
  }

  /** The live results of {@code malloc}, by address. */
  Map<Long, Region> heap() {
    return heap;
  }

  /** Time passes only when a clock is read or a thread sleeps. */
  long tick() {
    return ++clock;
  }
}
