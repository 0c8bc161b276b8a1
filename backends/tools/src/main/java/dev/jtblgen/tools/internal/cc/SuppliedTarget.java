package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.Optional;

/** A target that has no library of its own, and calls the routines which jcc supplies. */
record SuppliedTarget(DescribedTarget plain) implements DescribedTarget {
  @Override
  public Optional<MachineDescription> machine(String processor, String features) {
    return plain.machine(processor, features).map(MachineDescription::withSuppliedRoutines);
  }

  @Override
  public TargetTables tables(String processor, String features) {
    return plain.tables(processor, features);
  }

  @Override
  public String name() {
    return plain.name();
  }

  @Override
  public String architecture() {
    return plain.architecture();
  }

  @Override
  public String description() {
    return plain.description();
  }

  @Override
  public FeatureTable features() {
    return plain.features();
  }
}
