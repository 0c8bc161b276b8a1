package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.internal.Choices;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** The targets that a class loader offers. Immutable. */
public final class TargetRegistry {
  private final SortedMap<String, Target> targets = new TreeMap<>();

  /** The names that two targets have, with the provider of the second. */
  private final Map<String, String> ambiguous = new HashMap<>();

  private TargetRegistry(Iterable<TargetProvider> providers) {
    for (TargetProvider provider : providers) {
      for (Target target : provider.targets()) {
        if (targets.putIfAbsent(target.name(), target) != null) {
          ambiguous.put(target.name(), provider.getClass().getName());
        }
      }
    }
  }

  /** Finds the back ends of the current thread's context class loader. */
  public static TargetRegistry load() {
    return new TargetRegistry(ServiceLoader.load(TargetProvider.class));
  }

  /** Finds the back ends of {@code loader}. */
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
   * @throws InvalidTargetException if there is none, or two targets have the name
   */
  public Target find(String nameOrTriple) {
    String architecture = nameOrTriple.split("-", -1)[0];
    Target target = targets.getOrDefault(nameOrTriple, targets.get(architecture));
    if (target == null) {
      // An extension is named after a file, which may have capitals.
      target = targets.get(nameOrTriple.toLowerCase(Locale.ROOT));
    }
    if (target == null) {
      target =
          targets.values().stream()
              .filter(each -> each.features().flagsOfTriple(nameOrTriple).isPresent())
              .findFirst()
              .orElse(null);
    }
    if (target == null) {
      throw Choices.unknown("target", architecture, targets.keySet());
    }
    if (ambiguous.containsKey(target.name())) {
      throw new InvalidTargetException(
          "two targets are called '%s', one of them from %s; rename one, as ExtensionName does"
              .formatted(target.name(), ambiguous.get(target.name())));
    }
    return target;
  }
}
