package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Adds advice to an error about a device's limits. The advice names a device that can compile the
 * module, which is found by trial compilations.
 */
final class DeviceAdvice implements TargetMachine {
  private final DrivenDescription description;
  private final MachineOptions options;
  private final Function<MachineOptions, TargetMachine> machines;
  private final TargetMachine machine;

  DeviceAdvice(
      DrivenDescription description,
      MachineOptions options,
      Function<MachineOptions, TargetMachine> machines) {
    this.description = description;
    this.options = options;
    this.machines = machines;
    this.machine = machines.apply(options);
  }

  @Override
  public Subtarget subtarget() {
    return machine.subtarget();
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    try {
      return machine.consume(module.copy(), listener);
    } catch (RefusalException failure) {
      // Only a refusal gets advice. Any other error is a mistake in the IR, which no device would
      // accept.
      throw new RefusalException(
          failure.position(),
          failure.refusal(),
          failure.reason() + "; " + capableDevice(module) + " can compile this");
    }
  }

  private String capableDevice(IrModule module) {
    for (MachineOptions other : alternatives()) {
      if (canCompile(other, module)) {
        return "'"
            + other.processor()
            + "'"
            + (other.features().isEmpty() ? "" : " with " + other.features());
      }
    }
    return "no device";
  }

  private boolean canCompile(MachineOptions other, IrModule module) {
    try {
      machines.apply(other).compile(module);
      return true;
    } catch (IrException refusal) {
      return false;
    }
  }

  /**
   * The options to try, in order: the same device without features, the most capable device of this
   * generation and of each later one, and then all of those with {@code +debug}, which emulates
   * memories.
   */
  private List<MachineOptions> alternatives() {
    // The names of the generations sort from the oldest to the newest.
    String own = AmdilDevice.of(subtarget()).generation();
    Map<String, Subtarget> mostCapable = new TreeMap<>();
    for (String name : description.features().processors()) {
      Subtarget device = description.subtarget(name, "");
      String generation = AmdilDevice.of(device).generation();
      if (generation.compareTo(own) >= 0) {
        mostCapable.merge(
            generation,
            device,
            (known, other) -> other.features().size() > known.features().size() ? other : known);
      }
    }
    Set<String> devices = new LinkedHashSet<>(List.of(options.processor()));
    mostCapable.values().forEach(device -> devices.add(device.processor()));
    List<MachineOptions> alternatives = new ArrayList<>();
    for (String features : List.of("", "+debug")) {
      for (String device : devices) {
        if (!device.equals(options.processor()) || !features.equals(options.features())) {
          alternatives.add(options.withProcessor(device).withFeatures(features));
        }
      }
    }
    return alternatives;
  }
}
