package dev.jtblgen.codegen;

import dev.jtblgen.codegen.spi.StatedProcessor;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A target machine that takes the processor and features from each module's attributes, unless the
 * options give them. A target that chooses in another way overrides {@link #consume}.
 */
public class ModuleDirectedMachine implements TargetMachine {
  private final Target target;
  private final MachineOptions options;
  private final Function<MachineOptions, TargetMachine> factory;
  private final TargetMachine usual;
  private final Map<String, TargetMachine> machines = new ConcurrentHashMap<>();

  /** {@code factory} makes a machine for exactly the options that it is given. */
  protected ModuleDirectedMachine(
      Target target, MachineOptions options, Function<MachineOptions, TargetMachine> factory) {
    this.target = target;
    this.options = options;
    this.factory = factory;
    this.usual = factory.apply(options);
  }

  /**
   * The machine for some options. A processor in the options overrides everything that a module
   * states except its triple. The options' features are applied after the module's.
   *
   * @param factory makes a machine for exactly the options that it is given
   */
  public static TargetMachine of(
      Target target, MachineOptions options, Function<MachineOptions, TargetMachine> factory) {
    return new ModuleDirectedMachine(target, options, factory);
  }

  @Override
  public final Subtarget subtarget() {
    return usual.subtarget();
  }

  @Override
  public Subtarget subtargetFor(IrModule module) {
    return machineFor(module).subtarget();
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    return machineFor(module).consume(module, listener);
  }

  private TargetMachine machineFor(IrModule module) {
    Optional<List<String>> ofTriple = target.features().flagsOfTriple(module.triple());
    if (ofTriple.isEmpty() && !StatedProcessor.isFor(module, target.architecture())) {
      return usual;
    }
    List<String> flags = new ArrayList<>(ofTriple.orElse(List.of()));
    if (!options.processor().isEmpty()) {
      return machine(options.processor(), featuresAfter(flags));
    }
    StatedProcessor stated = StatedProcessor.of(module, target.features());
    flags.addAll(stated.features());
    return machine(leastOf(stated.processors()), featuresAfter(flags));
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

  /** A feature string with a module's flags, and then those of the options, which win. */
  protected final String featuresAfter(List<String> stated) {
    List<String> flags = new ArrayList<>(stated);
    if (!options.features().isEmpty()) {
      flags.add(options.features());
    }
    return String.join(",", flags);
  }

  /** The machine for a processor, or for none, and a whole feature string. It is made once. */
  protected final TargetMachine machine(String processor, String features) {
    if (processor.equals(options.processor()) && features.equals(options.features())) {
      return usual;
    }
    return machines.computeIfAbsent(
        processor + " " + features,
        key -> factory.apply(options.withProcessor(processor).withFeatures(features)));
  }
}
