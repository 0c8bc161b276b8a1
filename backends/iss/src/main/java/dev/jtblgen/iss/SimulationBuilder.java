package dev.jtblgen.iss;

import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.registry.DescribedTarget;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Simulation}. All are optional, and one builder may load many programs.
 */
public final class SimulationBuilder {
  final DescribedTarget target;
  String processor = "";
  String features = "";
  InputStream input = InputStream.nullInputStream();
  OutputStream output = OutputStream.nullOutputStream();
  OutputStream error = OutputStream.nullOutputStream();
  List<String> arguments = List.of();
  @Nullable Board board;
  @Nullable Tracer tracer;
  boolean hasProfile;
  boolean stopsWhenStuck;
  int threshold = 24;

  SimulationBuilder(DescribedTarget target) {
    this.target = target;
  }

  /**
   * Chooses the processor, as {@code -mcpu} does. If neither it nor a feature is chosen, the
   * default processor also runs each instruction that one more feature would add.
   */
  public SimulationBuilder processor(String name) {
    processor = name;
    return this;
  }

  /** Turns features on and off, as {@code -mattr} does. */
  public SimulationBuilder features(String changes) {
    features = changes;
    return this;
  }

  /** Sets the program's standard input, which is otherwise empty. */
  public SimulationBuilder input(InputStream stream) {
    input = stream;
    return this;
  }

  /**
   * Sets the program's standard output, which is otherwise dropped. The stream is flushed when a
   * run stops.
   */
  public SimulationBuilder output(OutputStream stream) {
    output = stream;
    return this;
  }

  /** Sets the program's standard error, which is otherwise dropped. */
  public SimulationBuilder error(OutputStream stream) {
    error = stream;
    return this;
  }

  /** Sets the arguments after the program's name, on a machine with an operating system. */
  public SimulationBuilder arguments(List<String> words) {
    arguments = List.copyOf(words);
    return this;
  }

  /** Replaces the description's board, such as with one that has other regions. */
  public SimulationBuilder board(Board other) {
    board = other;
    return this;
  }

  /** Has the simulation keep a {@linkplain Simulation#profile profile}. */
  public SimulationBuilder profile() {
    hasProfile = true;
    return this;
  }

  /**
   * Has a run end with {@link Stop.Stuck} once an instruction jumps to itself with no other effect.
   * By default the run goes on, since a debugger or the caller may yet change the state.
   */
  public SimulationBuilder stopWhenStuck() {
    stopsWhenStuck = true;
    return this;
  }

  /** Has the simulation report each instruction. */
  public SimulationBuilder tracer(Tracer listener) {
    tracer = listener;
    return this;
  }

  /**
   * Sets how often a block runs before it is translated; the default is 24, and 0 turns translation
   * off. Only the speed depends on this.
   */
  public SimulationBuilder translateAfter(int runs) {
    if (runs < 0) {
      throw new IllegalArgumentException("a number of runs is not negative, but got " + runs);
    }
    threshold = runs;
    return this;
  }

  /**
   * Makes a machine that is about to run the first instruction of a program.
   *
   * @throws dev.jtblgen.mc.InvalidTargetException if the processor or a feature is unknown, or the
   *     description is no {@code Machine} with encodings
   * @throws ProgramException if the program is for another machine, or does not fit its memory
   */
  public Simulation load(Executable program) {
    return new Simulation(this, program);
  }
}
