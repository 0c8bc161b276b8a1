package dev.jtblgen.mc.register;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.subtarget.HardwareMode;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The registers and register classes of one target. Immutable. A generated table describes the
 * default hardware mode, and {@link #in} gives that of a subtarget.
 */
public final class RegisterInfo {
  /** What every mode has in common. */
  private static final class Shared {
    final Map<Register, RegisterDescriptor> registers = new LinkedHashMap<>();
    final Map<RegisterClass, RegisterClassDescriptor> classes = new LinkedHashMap<>();
    final Map<HardwareMode, Map<RegisterClass, RegisterClassDescriptor>> classesByMode =
        new HashMap<>();
    final Map<SubRegisterIndex, BitRange> ranges;
    final Map<HardwareMode, Map<SubRegisterIndex, BitRange>> rangesByMode = new HashMap<>();
    final Map<NameIndex, NameIndex> fallbacks;
    final Map<SubRegisterIndex, List<SubRegisterIndex>> compositions;
    final Map<SubRegisterIndex, List<SubRegisterIndex>> covers;

    /** Made on first use, since an assembler never asks. A race makes two that are alike. */
    private volatile @Nullable RegisterParts parts;

    Shared(Builder builder) {
      ranges = new LinkedHashMap<>(builder.ranges);
      fallbacks = Map.copyOf(builder.fallbacks);
      compositions = Map.copyOf(builder.compositions);
      covers = Map.copyOf(builder.covers);
      for (RegisterDescriptor.Builder unfinished : builder.registers) {
        RegisterDescriptor descriptor = unfinished.build();
        registers.put(descriptor.register(), descriptor);
      }
      for (Map.Entry<HardwareMode, Map<SubRegisterIndex, BitRange>> each :
          builder.rangesByMode.entrySet()) {
        rangesByMode.put(each.getKey(), Map.copyOf(each.getValue()));
      }
      for (RegisterClassDescriptor.Builder unfinished : builder.classes.values()) {
        RegisterClassDescriptor usual = unfinished.build(null, builder.classes);
        classes.put(usual.registerClass(), usual);
        for (HardwareMode mode : unfinished.modes(builder.classes)) {
          inner(classesByMode, mode)
              .put(usual.registerClass(), unfinished.build(mode, builder.classes));
        }
      }
    }

    RegisterParts parts() {
      RegisterParts known = parts;
      if (known == null) {
        known = new RegisterParts(registers, List.copyOf(ranges.keySet()), compositions, covers);
        parts = known;
      }
      return known;
    }
  }

  private final Shared shared;
  private final Map<RegisterClass, RegisterClassDescriptor> classes;
  private final Map<SubRegisterIndex, BitRange> ranges;
  private final Map<RegisterClass, Set<Register>> members = new HashMap<>();

  /** The registers that belong only to classes that the subtarget lacks. */
  private final Set<Register> absent = new HashSet<>();

  private RegisterInfo(Shared shared, List<HardwareMode> modes) {
    this(
        shared,
        overlay(shared.classes, shared.classesByMode, modes),
        overlay(shared.ranges, shared.rangesByMode, modes));
  }

  private RegisterInfo(
      Shared shared,
      Map<RegisterClass, RegisterClassDescriptor> classes,
      Map<SubRegisterIndex, BitRange> ranges) {
    this.shared = shared;
    this.classes = classes;
    this.ranges = ranges;
    for (RegisterClassDescriptor each : classes.values()) {
      members.put(each.registerClass(), new HashSet<>(each.members()));
    }
  }

  private static <K, V> Map<K, V> overlay(
      Map<K, V> usual, Map<HardwareMode, Map<K, V>> byMode, List<HardwareMode> modes) {
    Map<K, V> all = new LinkedHashMap<>(usual);
    for (int index = modes.size() - 1; index >= 0; index--) {
      all.putAll(byMode.getOrDefault(modes.get(index), Map.of()));
    }
    return all;
  }

  // This and the other loops that run at start-up use no lambda, since each costs milliseconds.
  private static <K, V> Map<K, V> inner(Map<HardwareMode, Map<K, V>> byMode, HardwareMode mode) {
    Map<K, V> map = byMode.get(mode);
    if (map == null) {
      map = new HashMap<>();
      byMode.put(mode, map);
    }
    return map;
  }

  /**
   * The table for the hardware modes of a subtarget, which may change the types, sizes and members
   * of classes and the ranges of indices. Where two modes both say something, the first counts.
   */
  public RegisterInfo in(Subtarget subtarget) {
    return shared.classesByMode.isEmpty() && shared.rangesByMode.isEmpty()
        ? this
        : new RegisterInfo(shared, subtarget.modes());
  }

  /** For generated code: this table, where a class has no types or members unless it exists. */
  public RegisterInfo withClassOnlyIf(RegisterClass optional, boolean exists) {
    if (exists) {
      return this;
    }
    Map<RegisterClass, RegisterClassDescriptor> left = new LinkedHashMap<>(classes);
    left.put(optional, describe(optional).emptied());
    RegisterInfo smaller = new RegisterInfo(shared, left, ranges);
    smaller.absent.addAll(absent);
    smaller.absent.addAll(describe(optional).members());
    for (Set<Register> kept : smaller.members.values()) {
      smaller.absent.removeAll(kept);
    }
    return smaller;
  }

  /** Whether the subtarget has a register. It lacks one if it lacks every class that holds it. */
  public boolean exists(Register register) {
    return !absent.contains(register);
  }

  /**
   * Filters registers to those that exist. A register that does not exist is replaced by its
   * sub-registers that do.
   */
  public List<Register> existing(List<Register> registers) {
    Set<Register> found = new LinkedHashSet<>();
    for (Register each : registers) {
      if (exists(each)) {
        found.add(each);
      } else {
        found.addAll(existing(List.copyOf(describe(each).subRegisters().values())));
      }
    }
    return List.copyOf(found);
  }

  /** Every register, in name order. */
  public List<RegisterDescriptor> registers() {
    return List.copyOf(shared.registers.values());
  }

  /** Every class, in name order. */
  public List<RegisterClassDescriptor> classes() {
    return List.copyOf(classes.values());
  }

  /** Describes one of this target's registers. */
  public RegisterDescriptor describe(Register register) {
    return requireNonNull(shared.registers.get(register), "a register of another target");
  }

  /** Describes one of this target's classes. */
  public RegisterClassDescriptor describe(RegisterClass registerClass) {
    return requireNonNull(classes.get(registerClass), "a register class of another target");
  }

  /** The bits that one of this target's indices names. */
  public BitRange range(SubRegisterIndex index) {
    return requireNonNull(ranges.get(index), "an index of another target");
  }

  /**
   * A register's name in one set of alternative names. If the set has no name for it, the set's
   * fallbacks are tried in turn, and last comes {@link RegisterDescriptor#assemblyName}.
   */
  public String name(Register register, NameIndex index) {
    RegisterDescriptor descriptor = describe(register);
    for (NameIndex next = index; next != null; next = shared.fallbacks.get(next)) {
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

  /**
   * The sub-register that {@code index} names. The search tries, in order: a direct sub-register, a
   * sub-register of one of those, the indices that {@code index} is composed of, and a register
   * that consists of exactly the smaller sub-registers that cover the index.
   */
  public Optional<Register> subRegister(Register register, SubRegisterIndex index) {
    return Optional.ofNullable(shared.parts().find(register, index));
  }

  /** Every other register that shares storage with {@code register}. */
  public Set<Register> aliases(Register register) {
    return shared.parts().aliases(register);
  }

  /** For generated code. */
  public static final class Builder {
    private final List<RegisterDescriptor.Builder> registers = new ArrayList<>();
    private final Map<RegisterClass, RegisterClassDescriptor.Builder> classes =
        new LinkedHashMap<>();
    private final Map<SubRegisterIndex, BitRange> ranges = new LinkedHashMap<>();
    private final Map<HardwareMode, Map<SubRegisterIndex, BitRange>> rangesByMode = new HashMap<>();
    private final Map<SubRegisterIndex, List<SubRegisterIndex>> compositions = new HashMap<>();
    private final Map<SubRegisterIndex, List<SubRegisterIndex>> covers = new HashMap<>();
    private final Map<NameIndex, NameIndex> fallbacks = new HashMap<>();

    /** Starts with no registers. */
    public Builder() {}

    /** Adds a register. */
    public RegisterDescriptor.Builder register(Register register, String assemblyName) {
      RegisterDescriptor.Builder added = new RegisterDescriptor.Builder(register, assemblyName);
      registers.add(added);
      return added;
    }

    /** Adds a sub-register index. */
    public void index(SubRegisterIndex index, int bits, int offset) {
      ranges.put(index, new BitRange(bits, offset));
    }

    /** Gives an index another range in one mode. */
    public void index(SubRegisterIndex index, int bits, int offset, HardwareMode mode) {
      inner(rangesByMode, mode).put(index, new BitRange(bits, offset));
    }

    /** Says that {@code index} names the part {@code inner} of the part {@code outer}. */
    public void composition(
        SubRegisterIndex index, SubRegisterIndex outer, SubRegisterIndex inner) {
      compositions.put(index, List.of(outer, inner));
    }

    /** Says that {@code index} is the concatenation of {@code pieces}. */
    public void cover(SubRegisterIndex index, SubRegisterIndex... pieces) {
      covers.put(index, List.of(pieces));
    }

    /** Says where to look for the names that {@code index} lacks. */
    public void fallback(NameIndex index, NameIndex next) {
      fallbacks.put(index, next);
    }

    /** Adds a class, or returns the builder of a class that was already added. */
    public RegisterClassDescriptor.Builder registerClass(RegisterClass registerClass) {
      RegisterClassDescriptor.Builder known = classes.get(registerClass);
      if (known == null) {
        known = new RegisterClassDescriptor.Builder(registerClass);
        classes.put(registerClass, known);
      }
      return known;
    }

    /** The finished table. */
    public RegisterInfo build() {
      return new RegisterInfo(new Shared(this), List.of());
    }
  }
}
