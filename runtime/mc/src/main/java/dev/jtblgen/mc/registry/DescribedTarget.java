package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Optional;

/** A target that needs no hand-written code. Implementations are generated. */
public interface DescribedTarget extends Target {
  /**
   * Everything that was generated, for one subtarget.
   *
   * @throws dev.jtblgen.mc.InvalidTargetException if the processor or a feature is unknown
   */
  TargetTables tables(String processor, String features);

  /** The same subtarget's {@code Machine} record, without which there is no code generator. */
  Optional<MachineDescription> machine(String processor, String features);
}
