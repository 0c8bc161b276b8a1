package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.List;

/**
 * What was generated from a description that has a {@code BackEnd}, as that back end sees it.
 * Subclasses are generated.
 */
public abstract class DrivenDescription implements TargetProvider {
  private final String factory;
  private final String extension;

  /**
   * Names the back end.
   *
   * @param factory the binary name of its {@link TargetFactory}
   * @param extension the name of an extension; empty for the back end's own description
   */
  protected DrivenDescription(String factory, String extension) {
    this.factory = factory;
    this.extension = extension;
  }

  /** The processors and features. */
  public abstract FeatureTable features();

  /** The registers, in the default hardware mode. */
  public abstract RegisterInfo registers();

  /** The instructions. */
  public abstract InstructionInfo instructions();

  /**
   * Everything that was generated, for one subtarget.
   *
   * @throws InvalidTargetException if the processor or a feature is unknown
   */
  public abstract TargetTables tables(String processor, String features, NamedHooks hooks);

  /** The subtarget of {@link #tables}. */
  public final Subtarget subtarget(String processor, String features) {
    return tables(processor, features, new NamedHooks() {}).subtarget();
  }

  /** An extension {@code acme} of PTX has the targets {@code acme}, {@code acme-ptx32}, ... */
  @Override
  public final List<Target> targets() {
    TargetFactory backEnd = loadFactory();
    List<Target> targets = new ArrayList<>();
    for (String architecture : backEnd.architectures()) {
      String name = architecture;
      if (!extension.isEmpty()) {
        name = targets.isEmpty() ? extension : extension + "-" + architecture;
      }
      targets.add(backEnd.create(name, architecture, this));
    }
    return targets;
  }

  /** By name, so that generated code compiles where the back end is absent. */
  private TargetFactory loadFactory() {
    try {
      return Class.forName(factory, true, getClass().getClassLoader())
          .asSubclass(TargetFactory.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | ClassCastException failure) {
      throw new InvalidTargetException(
          "the description's BackEnd is "
              + factory
              + ", but the class path has no public TargetFactory of that name");
    }
  }
}
