package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.loader.internal.incremental.Build;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A compiled description with stubs for its hooks, which print nothing and match nothing. It serves
 * tools that inspect a target.
 */
public final class StandInTarget {
  private final GeneratedClasses java;
  private final ClassLoader classes;
  private final Set<String> consulted = new TreeSet<>();

  /**
   * Compiles what every emitter made.
   *
   * @throws LoadException if the description's Java has a mistake, or this JVM has no compiler
   */
  public StandInTarget(GeneratedClasses java) {
    this.java = java;
    this.classes =
        new MemoryClassLoader(
            MemoryCompiler.compile(java, Build.NONE, List.of()).classes(),
            StandInTarget.class.getClassLoader());
  }

  /** The real target, if the description needs no hooks. */
  public Optional<DescribedTarget> described() {
    return java.provider()
        .filter(name -> java.backEnd().isEmpty())
        .map(
            name ->
                (DescribedTarget)
                    Providers.targetsOf(classes, java.packageName() + "." + name).get(0));
  }

  /** The hooks that have been called. A real implementation might have given other answers. */
  public List<String> consultedHooks() {
    return List.copyOf(consulted);
  }

  public FeatureTable features() {
    try {
      return (FeatureTable) type("Subtarget").getField("TABLE").get(null);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("the generated subtarget has no table", failure);
    }
  }

  public TargetTables tables(String processor, String features) {
    try {
      Object hooks =
          Proxy.newProxyInstance(
              classes,
              new Class<?>[] {type("Hooks")},
              (proxy, method, arguments) -> {
                consulted.add(method.getName());
                return method.getReturnType() == boolean.class ? false : List.of();
              });

      return (TargetTables)
          type("Tables")
              .getConstructor(type("Subtarget"), type("Hooks"))
              .newInstance(subtarget(processor, features), hooks);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  /** Works even if the subtarget's emitter is the only one that has run. */
  public Subtarget subtarget(String processor, String features) {
    try {
      return (Subtarget)
          type("Subtarget")
              .getConstructor(String.class, String.class)
              .newInstance(processor, features);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  private static RuntimeException unchecked(ReflectiveOperationException failure) {
    return failure.getCause() instanceof RuntimeException cause
        ? cause
        : new IllegalStateException("cannot make the generated tables", failure);
  }

  private Class<?> type(String suffix) throws ClassNotFoundException {
    return classes.loadClass(java.packageName() + "." + java.targetName() + suffix);
  }
}
