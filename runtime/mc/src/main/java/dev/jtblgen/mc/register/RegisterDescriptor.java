package dev.jtblgen.mc.register;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a description says of one register.
 *
 * @param register the register
 * @param assemblyName how assembly spells it
 * @param alternativeNames its {@code AltNames} that have an index; see {@link RegisterInfo#name}
 * @param encoding its {@code HWEncoding}
 * @param subRegisters its direct parts, in the description's order
 * @param isCoveredByParts whether it is nothing but those
 * @param dwarfNumbers its number in each of the target's numberings; a negative one means none
 * @param declaredAliases its {@code Aliases}; see {@link RegisterInfo#aliases} for all of them
 */
public record RegisterDescriptor(
    Register register,
    String assemblyName,
    Map<NameIndex, String> alternativeNames,
    long encoding,
    Map<SubRegisterIndex, Register> subRegisters,
    boolean isCoveredByParts,
    List<Integer> dwarfNumbers,
    List<Register> declaredAliases) {

  /** Filled in by generated code. */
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
