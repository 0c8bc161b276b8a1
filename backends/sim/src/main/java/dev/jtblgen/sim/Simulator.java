package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.amdil.IlRunner;
import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Outcome;
import dev.jtblgen.sim.internal.machine.Source;
import dev.jtblgen.sim.internal.ptx.PtxRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a kernel on the CPU. A simulator is immutable and thread-safe, and runs are deterministic.
 *
 * <pre>{@code
 * Result result = new Simulator().run("saxpy.ptx", text, Launch.read(Path.of("launch.json")));
 * result.mismatches().forEach(System.out::println);
 * }</pre>
 */
public final class Simulator {
  private static final long DEFAULT_STEP_LIMIT = 500_000_000;

  private final long stepLimit;
  private final boolean detectsRaces;

  /** A simulator that calls a block a runaway after 500 million steps, and reports data races. */
  public Simulator() {
    this(DEFAULT_STEP_LIMIT, true);
  }

  private Simulator(long stepLimit, boolean detectsRaces) {
    this.detectsRaces = detectsRaces;
    this.stepLimit = stepLimit;
  }

  /** A simulator that allows the threads of one block this many steps in all. */
  public Simulator withStepLimit(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("the step limit must be at least 1");
    }
    return new Simulator(steps, detectsRaces);
  }

  /** A simulator for which a data race is an error, as it is by default, or is not looked for. */
  public Simulator withRaceDetection(boolean enabled) {
    return new Simulator(stepLimit, enabled);
  }

  /**
   * Runs a launch.
   *
   * @param name what errors call the program
   * @param program PTX or AMDIL; the text tells which
   * @throws SimulationException if the program is invalid or unsupported, does not fit the launch,
   *     or faults
   */
  public Result run(String name, String program, Launch launch) {
    List<Binding> bindings = launch.arguments().stream().map(Argument::bind).toList();
    Dispatch dispatch =
        new Dispatch(
            launch.kernel(),
            launch.grid().toExtent(),
            launch.block().toExtent(),
            launch.dimensions(),
            List.of(launch.offset().x(), launch.offset().y(), launch.offset().z()),
            launch.cluster().map(Dimensions::toExtent),
            launch.isCooperative(),
            launch.sharedBytes(),
            bindings,
            stepLimit,
            detectsRaces);
    Outcome outcome = execute(new Source(name, program), dispatch);

    Map<Integer, Values> buffers = new HashMap<>();
    List<Mismatch> mismatches = new ArrayList<>();
    for (int i = 0; i < bindings.size(); i++) {
      if (launch.arguments().get(i) instanceof Argument.Buffer buffer) {
        Values actual = new Values(buffer.data().type(), bindings.get(i).bytes());
        buffers.put(i, actual);
        mismatches.addAll(buffer.compare(i, actual));
      }
    }
    return new Result(buffers, mismatches, outcome);
  }

  private static Outcome execute(Source source, Dispatch dispatch) {
    try {
      source.requireUtf8();
      return IlRunner.recognizes(source)
          ? IlRunner.run(source, dispatch)
          : PtxRunner.run(source, dispatch);
    } catch (Fault fault) {
      throw new SimulationException(fault);
    }
  }
}
