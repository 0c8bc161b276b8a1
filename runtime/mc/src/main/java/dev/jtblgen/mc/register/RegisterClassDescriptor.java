package dev.jtblgen.mc.register;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.subtarget.HardwareMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a description says of one register class, in one hardware mode. A {@code RegClassByHwMode}
 * is described as the class that it stands for there, and has no members if there is none.
 * Immutable.
 */
public final class RegisterClassDescriptor {
  private final RegisterClass registerClass;
  private final List<ValueType> types;
  private final int bits;
  private final int spillBits;
  private final int alignment;
  private final boolean isAllocatable;
  private final String virtualPrefix;
  private final List<Register> members;

  private RegisterClassDescriptor(
      RegisterClass registerClass,
      List<ValueType> types,
      int bits,
      int spillBits,
      int alignment,
      boolean isAllocatable,
      String virtualPrefix,
      List<Register> members) {
    this.registerClass = registerClass;
    this.types = types;
    this.bits = bits;
    this.spillBits = spillBits;
    this.alignment = alignment;
    this.isAllocatable = isAllocatable;
    this.virtualPrefix = virtualPrefix;
    this.members = members;
  }

  /** The class. */
  public RegisterClass registerClass() {
    return registerClass;
  }

  /** The types that its registers hold. */
  public List<ValueType> types() {
    return types;
  }

  /** The size of a register. */
  public int bits() {
    return bits;
  }

  /** The size of a spill slot, in bits. */
  public int spillBits() {
    return spillBits;
  }

  /** The alignment of a register in memory, in bits. */
  public int alignment() {
    return alignment;
  }

  /** Whether values may be kept in it. */
  public boolean isAllocatable() {
    return isAllocatable;
  }

  /** What assembly puts before the number of a virtual register. */
  public String virtualPrefix() {
    return virtualPrefix;
  }

  /** Its registers, in allocation order. */
  public List<Register> members() {
    return members;
  }

  /** This class with no types and no members, for a subtarget that lacks it. */
  RegisterClassDescriptor emptied() {
    return new RegisterClassDescriptor(
        registerClass, List.of(), bits, spillBits, alignment, false, virtualPrefix, List.of());
  }

  @Override
  public String toString() {
    return registerClass.name();
  }

  /** For generated code. */
  public static final class Builder {
    private final RegisterClass registerClass;
    private final List<Register> members = new ArrayList<>();
    private List<ValueType> types = List.of();
    private final Map<HardwareMode, Builder> byMode = new HashMap<>();
    private @Nullable RegisterClass sameAs;
    private int bits;
    private int spillBits;
    private int alignment;
    private boolean isAllocatable = true;
    private String virtualPrefix;

    Builder(RegisterClass registerClass) {
      this.registerClass = registerClass;
      this.virtualPrefix = "%" + registerClass.name() + ".";
    }

    /** Sets the types. */
    public Builder types(ValueType... held) {
      types = List.of(held);
      return this;
    }

    /** Sets the size and the alignment, both in bits. */
    public Builder layout(int sizeInBits, int alignmentInBits) {
      bits = sizeInBits;
      spillBits = sizeInBits;
      alignment = alignmentInBits;
      return this;
    }

    /** Sets the room in memory, if that is not the size that {@link #layout} gave. */
    public Builder spill(int sizeInBits) {
      spillBits = sizeInBits;
      return this;
    }

    /** Makes this class an alias of another class, which must not be an alias itself. */
    public Builder sameAs(RegisterClass other) {
      sameAs = other;
      return this;
    }

    /** Makes the following calls apply to one hardware mode. */
    public Builder in(HardwareMode mode) {
      Builder variant = new Builder(registerClass);
      byMode.put(mode, variant);
      return variant;
    }

    /** Keeps values out of the class. */
    public Builder notAllocatable() {
      isAllocatable = false;
      return this;
    }

    /** Sets how virtual registers are spelled. */
    public Builder virtualPrefix(String prefix) {
      virtualPrefix = prefix;
      return this;
    }

    /** Appends members. */
    public Builder members(Register... more) {
      Collections.addAll(members, more);
      return this;
    }

    /** The hardware modes in which the class may differ from its default. */
    Set<HardwareMode> modes(Map<RegisterClass, Builder> all) {
      Set<HardwareMode> modes = new HashSet<>(byMode.keySet());
      modes.addAll(meant(this, all).byMode.keySet());
      return modes;
    }

    private Builder meant(Builder variant, Map<RegisterClass, Builder> all) {
      return variant.sameAs == null ? this : requireNonNull(all.get(variant.sameAs));
    }

    RegisterClassDescriptor build(@Nullable HardwareMode mode, Map<RegisterClass, Builder> all) {
      Builder meant = meant(byMode.getOrDefault(mode, this), all);
      Builder layout = meant.byMode.getOrDefault(mode, meant);
      return new RegisterClassDescriptor(
          registerClass,
          layout.types,
          layout.bits,
          layout.spillBits,
          layout.alignment,
          meant.isAllocatable,
          meant.virtualPrefix,
          List.copyOf(meant.members));
    }
  }
}
