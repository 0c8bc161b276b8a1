package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.internal.Choices;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** The targets that a class loader offers. Immutable. */
public final class TargetRegistry {
  private final SortedMap<String, Target> targets = new TreeMap<>();

  private TargetRegistry(Iterable<TargetProvider> providers) {
    for (TargetProvider provider : providers) {
      for (Target target : provider.targets()) {
        targets.putIfAbsent(target.name(), target);
      }
    }
  }

  /** Finds the back ends of the current thread's context class loader. */
  public static TargetRegistry load() {
    return new TargetRegistry(ServiceLoader.load(TargetProvider.class));
  }

  /** Finds the back ends of {@code loader}. Of two targets with one name, the first is kept. */
  public static TargetRegistry load(ClassLoader loader) {
    return new TargetRegistry(ServiceLoader.load(TargetProvider.class, loader));
  }

  /** Every target, in name order. */
  public List<Target> targets() {
    return List.copyOf(targets.values());
  }

  /**
   * The target that a name, or the first part of a triple, stands for.
   *
   * @throws InvalidTargetException if there is none
   */
  public Target find(String nameOrTriple) {
    String architecture = nameOrTriple.split("-", -1)[0];
    Target target = targets.getOrDefault(nameOrTriple, targets.get(architecture));
    if (target == null) {
      throw Choices.unknown("target", architecture, targets.keySet());
    }
    return target;
  }
}
