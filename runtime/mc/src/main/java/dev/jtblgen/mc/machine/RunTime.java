package dev.jtblgen.mc.machine;

/**
 * The {@code RunTime} record of a target: what its start-up code and its library expect.
 *
 * @param constructors the section that lists the constructors
 * @param destructors the section that lists the destructors
 * @param listsRunBackward whether the last constructor of a list runs first
 * @param linkerSortsPriorities whether each priority may have a section of its own
 * @param widestAtomicAccess the most bits that one access moves indivisibly; 0 for a register's
 * @param usesSyncRoutines whether atomics call {@code __sync} routines and not {@code __atomic}
 *     ones
 */
public record RunTime(
    String constructors,
    String destructors,
    boolean listsRunBackward,
    boolean linkerSortsPriorities,
    int widestAtomicAccess,
    boolean usesSyncRoutines) {
  /** For a description that has no such record. */
  public static final RunTime USUAL =
      new RunTime(".init_array", ".fini_array", false, true, 0, false);
}
