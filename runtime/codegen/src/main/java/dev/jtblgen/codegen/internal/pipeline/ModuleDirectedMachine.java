package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.StatedProcessor;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A target machine that was given no processor, and takes one from each module. */
public final class ModuleDirectedMachine implements TargetMachine {
  private final CodeGenTarget target;
  private final MachineOptions options;
  private final Function<MachineOptions, TargetMachine> factory;
  private final TargetMachine usual;
  private final Map<String, TargetMachine> machines = new ConcurrentHashMap<>();

  private ModuleDirectedMachine(
      CodeGenTarget target,
      MachineOptions options,
      Function<MachineOptions, TargetMachine> factory) {
    this.target = target;
    this.options = options;
    this.factory = factory;
    this.usual = factory.apply(options);
  }

  /**
   * The machine for some options. A processor among them wins over all that a module states, and
   * their features are applied after the module's.
   *
   * @param factory makes a machine for exactly the options that it is given
   */
  public static TargetMachine of(
      CodeGenTarget target,
      MachineOptions options,
      Function<MachineOptions, TargetMachine> factory) {
    return options.processor().isEmpty()
        ? new ModuleDirectedMachine(target, options, factory)
        : factory.apply(options);
  }

  @Override
  public Subtarget subtarget() {
    return usual.subtarget();
  }

  @Override
  public String compile(IrModule module, CompileListener listener) {
    return machineFor(module).compile(module, listener);
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    return machineFor(module).consume(module, listener);
  }

  private TargetMachine machineFor(IrModule module) {
    if (!StatedProcessor.isFor(module, target.architecture())) {
      return usual;
    }
    StatedProcessor stated = StatedProcessor.of(module, target.features());
    String processor = leastOf(stated.processors());
    if (processor.isEmpty() && stated.features().isEmpty()) {
      return usual;
    }
    List<String> flags = new ArrayList<>(stated.features());
    if (!options.features().isEmpty()) {
      flags.add(options.features());
    }
    return machine(processor, String.join(",", flags));
  }

  /** The processor whose code all the others can run. */
  private String leastOf(Map<String, IrFunction> processors) {
    if (processors.size() < 2) {
      return String.join("", processors.keySet());
    }
    for (String candidate : processors.keySet()) {
      List<String> needed = featuresOf(candidate);
      if (processors.keySet().stream().allMatch(each -> featuresOf(each).containsAll(needed))) {
        return candidate;
      }
    }
    throw new IrException(
        List.copyOf(processors.values()).get(1).position(),
        "the functions name different processors (%s); choose one with -mcpu"
            .formatted(String.join(", ", processors.keySet())));
  }

  private List<String> featuresOf(String processor) {
    return machine(processor, "").subtarget().features();
  }

  private TargetMachine machine(String processor, String features) {
    return machines.computeIfAbsent(
        processor + " " + features,
        key -> factory.apply(options.withProcessor(processor).withFeatures(features)));
  }
}
