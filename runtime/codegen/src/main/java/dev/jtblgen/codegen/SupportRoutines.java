package dev.jtblgen.codegen;

import dev.jtblgen.codegen.internal.support.ArithmeticRoutines;
import dev.jtblgen.codegen.internal.support.AtomicRoutines;
import dev.jtblgen.codegen.internal.support.BitRoutines;
import dev.jtblgen.codegen.internal.support.MathRoutines;
import dev.jtblgen.codegen.internal.support.MemoryRoutines;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.Optional;

/** The routines that a machine's compiled code calls, such as soft floats. Thread-safe. */
public final class SupportRoutines {
  private final MachineDescription machine;
  private final boolean isNeverInterrupted;

  /** The routines for one subtarget. */
  public SupportRoutines(TargetTables tables, MachineDescription machine) {
    this.machine = machine;
    this.isNeverInterrupted =
        machine.handlers().isEmpty()
            && tables.properties().contains(TargetProperty.IS_SINGLE_THREADED);
  }

  /**
   * A new module that defines a routine, and may call others. Give it the triple of the program
   * before it is compiled, since a triple can choose a calling convention.
   *
   * @return empty if no routine has this name
   */
  public Optional<IrModule> define(String name) {
    return new ArithmeticRoutines(machine)
        .define(name)
        .or(() -> new MemoryRoutines(machine).define(name))
        .or(() -> new BitRoutines(machine).define(name))
        .or(() -> new MathRoutines(machine).define(name))
        .or(() -> isNeverInterrupted ? new AtomicRoutines(machine).define(name) : Optional.empty());
  }
}
