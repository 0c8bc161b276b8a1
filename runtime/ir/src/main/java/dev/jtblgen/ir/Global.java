package dev.jtblgen.ir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function, variable or alias. As a value it is its address. */
public abstract sealed class Global extends Definition implements Constant
    permits GlobalAlias, GlobalVariable, IrFunction {
  private final Type.Pointer type;
  private Linkage linkage = Linkage.EXTERNAL;
  private long alignment;
  private Map<Property, String> properties = Map.of();
  @Nullable IrModule module;

  /** A sort key that gives the order of the globals in their module. */
  int rank;

  /** The properties of a global besides its linkage, in the order in which IR text lists them. */
  public enum Property {
    /** {@code dso_local} or {@code dso_preemptable}. */
    PREEMPTION,
    /** {@code default}, {@code hidden} or {@code protected}. */
    VISIBILITY,
    /** {@code dllimport} or {@code dllexport}. */
    DLL_STORAGE,
    /** {@code thread_local}, with its model in parentheses if it has one. */
    THREAD_LOCAL,
    /** {@code unnamed_addr} or {@code local_unnamed_addr}. */
    UNNAMED_ADDRESS,
    /** The name of the section. */
    SECTION,
    /** The name of the comdat. */
    COMDAT,
    /** The name of a function's garbage collector. */
    COLLECTOR,
    /** The name of the partition. */
    PARTITION,
    /** The name of a variable's code model. */
    CODE_MODEL
  }

  Global(String name, int addressSpace) {
    super.setName(name);
    this.type = new Type.Pointer(addressSpace);
  }

  @Override
  public final Type.Pointer type() {
    return type;
  }

  /** The number of the address space that it lies in. */
  public final int addressSpace() {
    return type.addressSpace();
  }

  /** The type of what is at the address. */
  public abstract Type valueType();

  /** Whether the body or the initializer is in another module. */
  public abstract boolean isDeclaration();

  /** The module that has this global, which must have been added to one. */
  public final IrModule module() {
    return requireNonNull(module);
  }

  /** Renames the global; its module must have no other of that name. */
  @Override
  public final void setName(String name) {
    if (module != null && !name.equals(name())) {
      module.rename(this, name);
    }
    super.setName(name);
    noteName(name);
  }

  /**
   * A snapshot of the uses, function by function, and oldest first within each. That order does not
   * depend on how threads shared the functions.
   */
  @Override
  public final synchronized List<Use> uses() {
    List<Use> uses = super.uses();
    if (uses.size() > 1) {
      uses.sort((first, second) -> Integer.compare(rankOfUser(first), rankOfUser(second)));
    }
    return uses;
  }

  private static int rankOfUser(Use use) {
    Instruction user = use.user();
    return user.isAttached() && user.block().isAttached() ? user.block().function().rank : -1;
  }

  @Override
  final synchronized void addUse(Use use) {
    super.addUse(use);
  }

  @Override
  final synchronized void removeUse(Use use) {
    super.removeUse(use);
  }

  /** Lets a subclass update what it derives from the name. */
  void noteName(String name) {}

  public final Linkage linkage() {
    return linkage;
  }

  public final void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  /** The stated alignment in bytes, or 0. */
  public final long alignment() {
    return alignment;
  }

  /** In bytes: a power of two, or 0 to leave it to the data layout. */
  public final void setAlignment(long alignment) {
    this.alignment = alignment;
  }

  /** The text of a property, or null if the global does not have it. */
  public final @Nullable String property(Property property) {
    return properties.get(property);
  }

  /** Sets a property to one of the texts that {@link Property} lists for it. */
  public final void setProperty(Property property, String value) {
    Map<Property, String> changed = new HashMap<>(properties);
    changed.put(property, value);
    properties = changed;
  }

  /** Takes a property away, if the global has it. */
  public final void removeProperty(Property property) {
    if (properties.containsKey(property)) {
      properties = new HashMap<>(properties);
      properties.remove(property);
    }
  }

  /** Takes the linkage, alignment, properties, position and metadata of another global. */
  public final void copyPropertiesFrom(Global original) {
    linkage = original.linkage;
    alignment = original.alignment;
    properties = original.properties;
    copyAnnotations(original);
  }
}
