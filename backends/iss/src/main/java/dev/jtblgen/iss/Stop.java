package dev.jtblgen.iss;

import java.util.Optional;

/** Why a {@link Simulation} has stopped. {@link Simulation#describe} puts it into words. */
public sealed interface Stop {
  /** The program has ended. One that halts the processor has the status 0. */
  record Exited(int status) implements Stop {}

  /** As many instructions have run as were allowed. */
  record LimitReached() implements Stop {}

  /**
   * The next instruction has jumped to itself with no other effect, and would do so forever. See
   * {@link SimulationBuilder#stopWhenStuck}.
   */
  record Stuck() implements Stop {}

  /** The next instruction has a breakpoint. */
  record AtBreakpoint() implements Stop {}

  /** The last instruction has accessed a watched address. */
  record AtWatchpoint(Watchpoint watchpoint, long address, boolean isWrite) implements Stop {}

  /** {@link Simulation#interrupt} was called. */
  record Interrupted() implements Stop {}

  /**
   * The instruction at the program counter cannot run. It is not counted and has changed no
   * register. If it stores several times, the stores before the faulty one have happened.
   */
  sealed interface Fault extends Stop {}

  /** The instruction is a trap. */
  record Trapped() implements Fault {}

  /** An address has no memory, or memory that does not allow the access. */
  record BadAccess(Access access, int space, long address, int size) implements Fault {}

  /**
   * The bytes at the program counter are no instruction of the subtarget.
   *
   * @param bytes the first few, in hexadecimal
   * @param missingFeature a feature that has such an instruction
   */
  record UnknownInstruction(String bytes, Optional<String> missingFeature) implements Fault {}

  /**
   * The description does not say what the instruction does.
   *
   * @param opcode the name of its record
   * @param text the instruction as assembly
   * @param reason a sentence on what the description lacks
   */
  record NoBehaviour(String opcode, String text, String reason) implements Fault {}

  /** The description has no system call with this number. */
  record UnknownSystemCall(long number) implements Fault {}

  /** What an access is for. */
  enum Access {
    LOAD,
    STORE,
    FETCH
  }
}
