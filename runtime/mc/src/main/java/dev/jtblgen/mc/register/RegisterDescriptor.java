package dev.jtblgen.mc.register;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a description says of one register. Immutable. */
public final class RegisterDescriptor {
  private final Register register;
  private final String assemblyName;
  private final Map<NameIndex, String> alternativeNames;
  private final long encoding;
  private final Map<SubRegisterIndex, Register> subRegisters;
  private final boolean isCoveredByParts;
  private final List<Integer> dwarfNumbers;
  private final List<Register> declaredAliases;

  private RegisterDescriptor(
      Register register,
      String assemblyName,
      Map<NameIndex, String> alternativeNames,
      long encoding,
      Map<SubRegisterIndex, Register> subRegisters,
      boolean isCoveredByParts,
      List<Integer> dwarfNumbers,
      List<Register> declaredAliases) {
    this.register = register;
    this.assemblyName = assemblyName;
    this.alternativeNames = alternativeNames;
    this.encoding = encoding;
    this.subRegisters = subRegisters;
    this.isCoveredByParts = isCoveredByParts;
    this.dwarfNumbers = dwarfNumbers;
    this.declaredAliases = declaredAliases;
  }

  /** The register. */
  public Register register() {
    return register;
  }

  /** How assembly spells it. */
  public String assemblyName() {
    return assemblyName;
  }

  /** Its {@code AltNames} that have an index; see {@link RegisterInfo#name}. */
  public Map<NameIndex, String> alternativeNames() {
    return alternativeNames;
  }

  /** Its {@code HWEncoding}. */
  public long encoding() {
    return encoding;
  }

  /** Its direct parts, in the description's order. */
  public Map<SubRegisterIndex, Register> subRegisters() {
    return subRegisters;
  }

  /** Whether the register consists of its sub-registers alone. */
  public boolean isCoveredByParts() {
    return isCoveredByParts;
  }

  /** Its number in each of the target's numberings; a negative one means none. */
  public List<Integer> dwarfNumbers() {
    return dwarfNumbers;
  }

  /** Its {@code Aliases}; see {@link RegisterInfo#aliases} for all of them. */
  public List<Register> declaredAliases() {
    return declaredAliases;
  }

  @Override
  public String toString() {
    return register.name();
  }

  /** For generated code. */
  public static final class Builder {
    private final Register register;
    private final String assemblyName;
    private final Map<SubRegisterIndex, Register> subRegisters = new LinkedHashMap<>();
    private final Map<NameIndex, String> names = new LinkedHashMap<>();
    private long encoding;
    private boolean isCovered;
    private final List<Integer> dwarfNumbers = new ArrayList<>();
    private List<Register> aliases = List.of();

    Builder(Register register, String assemblyName) {
      this.register = register;
      this.assemblyName = assemblyName;
    }

    /** Sets the encoding, which is otherwise 0. */
    public Builder encoding(long value) {
      encoding = value;
      return this;
    }

    /** Adds an alternative name. */
    public Builder name(NameIndex index, String name) {
      names.put(index, name);
      return this;
    }

    /** Adds a direct part. */
    public Builder subRegister(SubRegisterIndex index, Register part) {
      subRegisters.put(index, part);
      return this;
    }

    /** Says that the register is nothing but its parts. */
    public Builder covered() {
      isCovered = true;
      return this;
    }

    /** Appends DWARF numbers. */
    public Builder dwarf(int... numbers) {
      for (int number : numbers) {
        dwarfNumbers.add(number);
      }
      return this;
    }

    /** Names registers that overlap this one without sharing a part. */
    public Builder aliases(Register... others) {
      aliases = List.of(others);
      return this;
    }

    RegisterDescriptor build() {
      return new RegisterDescriptor(
          register,
          assemblyName,
          Collections.unmodifiableMap(new LinkedHashMap<>(names)),
          encoding,
          Collections.unmodifiableMap(new LinkedHashMap<>(subRegisters)),
          isCovered,
          List.copyOf(dwarfNumbers),
          aliases);
    }
  }
}
