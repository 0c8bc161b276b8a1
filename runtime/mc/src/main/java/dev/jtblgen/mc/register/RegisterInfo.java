package dev.jtblgen.mc.register;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The registers and register classes of one target. Immutable. */
public final class RegisterInfo {
  private final Map<Register, RegisterDescriptor> registers = new LinkedHashMap<>();
  private final Map<RegisterClass, RegisterClassDescriptor> classes = new LinkedHashMap<>();
  private final Map<RegisterClass, Set<Register>> members = new HashMap<>();
  private final Map<Register, List<Register>> parents = new HashMap<>();
  private final Map<Register, List<Register>> declaredAliases = new HashMap<>();

  private final Map<SubRegisterIndex, List<SubRegisterIndex>> compositions;

  private final Map<NameIndex, NameIndex> fallbacks;

  private RegisterInfo(Builder builder) {
    fallbacks = Map.copyOf(builder.fallbacks);
    compositions = Map.copyOf(builder.compositions);
    for (RegisterDescriptor.Builder unfinished : builder.registers) {
      RegisterDescriptor descriptor = unfinished.build();
      Register register = descriptor.register();
      registers.put(register, descriptor);
      for (Register part : descriptor.subRegisters().values()) {
        link(parents, part, register);
      }
      for (Register alias : descriptor.declaredAliases()) {
        link(declaredAliases, register, alias);
        link(declaredAliases, alias, register);
      }
    }
    for (RegisterClassDescriptor.Builder unfinished : builder.classes.values()) {
      RegisterClassDescriptor descriptor = unfinished.build();
      classes.put(descriptor.registerClass(), descriptor);
      members.put(descriptor.registerClass(), new HashSet<>(descriptor.members()));
    }
  }

  private static void link(Map<Register, List<Register>> links, Register from, Register to) {
    links.computeIfAbsent(from, key -> new ArrayList<>()).add(to);
  }

  /** Every register, in name order. */
  public List<RegisterDescriptor> registers() {
    return List.copyOf(registers.values());
  }

  /** Every class, in name order. */
  public List<RegisterClassDescriptor> classes() {
    return List.copyOf(classes.values());
  }

  /** Describes one of this target's registers. */
  public RegisterDescriptor describe(Register register) {
    return requireNonNull(registers.get(register), "a register of another target");
  }

  /** Describes one of this target's classes. */
  public RegisterClassDescriptor describe(RegisterClass registerClass) {
    return requireNonNull(classes.get(registerClass), "a register class of another target");
  }

  /**
   * What one set of names calls a register. If the set has no name for it, the set's fallbacks are
   * tried in turn, and last comes {@link RegisterDescriptor#assemblyName}.
   */
  public String name(Register register, NameIndex index) {
    RegisterDescriptor descriptor = describe(register);
    for (NameIndex next = index; next != null; next = fallbacks.get(next)) {
      String name = descriptor.alternativeNames().get(next);
      if (name != null) {
        return name;
      }
    }
    return descriptor.assemblyName();
  }

  /** Whether {@code register} is a member of the class. */
  public boolean contains(RegisterClass registerClass, Register register) {
    return members.getOrDefault(registerClass, Set.of()).contains(register);
  }

  /** Whether every member of {@code inner} is one of {@code outer}. */
  public boolean isSubclass(RegisterClass inner, RegisterClass outer) {
    return inner.equals(outer)
        || members.getOrDefault(outer, Set.of()).containsAll(describe(inner).members());
  }

  /** The part that {@code index} names, at any depth; the shallowest if there are several. */
  public Optional<Register> subRegister(Register register, SubRegisterIndex index) {
    return withParts(register).stream()
        .flatMap(part -> Stream.ofNullable(describe(part).subRegisters().get(index)))
        .findFirst()
        .or(() -> composedPart(register, index));
  }

  private Optional<Register> composedPart(Register register, SubRegisterIndex index) {
    List<SubRegisterIndex> steps = compositions.get(index);
    return steps == null
        ? Optional.empty()
        : subRegister(register, steps.get(0)).flatMap(outer -> subRegister(outer, steps.get(1)));
  }

  /** Every other register that shares storage with {@code register}. */
  public Set<Register> aliases(Register register) {
    Set<Register> touched = withParts(register);
    for (Register part : List.copyOf(touched)) {
      touched.addAll(declaredAliases.getOrDefault(part, List.of()));
    }
    Deque<Register> pending = new ArrayDeque<>(touched);
    while (!pending.isEmpty()) {
      for (Register parent : parents.getOrDefault(pending.pop(), List.of())) {
        if (touched.add(parent)) {
          pending.add(parent);
        }
      }
    }
    touched.remove(register);
    return Collections.unmodifiableSet(touched);
  }

  private Set<Register> withParts(Register register) {
    Set<Register> found = new LinkedHashSet<>();
    Deque<Register> pending = new ArrayDeque<>(List.of(register));
    while (!pending.isEmpty()) {
      Register next = pending.pop();
      if (found.add(next)) {
        pending.addAll(describe(next).subRegisters().values());
      }
    }
    return found;
  }

  /** Filled in by generated code. */
  public static final class Builder {
    private final List<RegisterDescriptor.Builder> registers = new ArrayList<>();
    private final Map<RegisterClass, RegisterClassDescriptor.Builder> classes =
        new LinkedHashMap<>();

    private final Map<SubRegisterIndex, List<SubRegisterIndex>> compositions = new HashMap<>();

    private final Map<NameIndex, NameIndex> fallbacks = new HashMap<>();

    /** Starts with no registers. */
    public Builder() {}

    /** Adds a register. */
    public RegisterDescriptor.Builder register(Register register, String assemblyName) {
      RegisterDescriptor.Builder added = new RegisterDescriptor.Builder(register, assemblyName);
      registers.add(added);
      return added;
    }

    /** Says that {@code index} names the part {@code inner} of the part {@code outer}. */
    public void composition(
        SubRegisterIndex index, SubRegisterIndex outer, SubRegisterIndex inner) {
      compositions.put(index, List.of(outer, inner));
    }

    /** Says where to look for the names that {@code index} lacks. */
    public void fallback(NameIndex index, NameIndex next) {
      fallbacks.put(index, next);
    }

    /** Adds a class, or returns it again so that more can be said. */
    public RegisterClassDescriptor.Builder registerClass(RegisterClass registerClass) {
      return classes.computeIfAbsent(registerClass, RegisterClassDescriptor.Builder::new);
    }

    /** The finished table. */
    public RegisterInfo build() {
      return new RegisterInfo(this);
    }
  }
}
