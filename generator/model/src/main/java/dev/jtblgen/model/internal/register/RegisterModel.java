package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** The checked registers, classes and sub-register indices of a target, each in name order. */
public record RegisterModel(
    List<Register> registers,
    List<RegisterClass> classes,
    List<Index> indices,
    List<NameIndex> nameIndices) {
  /** A set of alternative names, and the one that has the names which it lacks. */
  public record NameIndex(String name, Optional<String> fallback) {}

  /** What one set of names calls a register. */
  public record AlternativeName(String index, String name) {}

  /**
   * A sub-register index.
   *
   * @param ranges by hardware mode; the default one is always there
   * @param composedOf empty, or an index and the part of that which this one names
   * @param cover the indices whose parts make up this one's, if the record lists them
   */
  public record Index(
      String name, SortedMap<String, Range> ranges, List<String> composedOf, List<String> cover) {}

  /** Some bits of a register. Either number is -1 if it varies. */
  public record Range(int size, int offset) {}

  /** What a hardware mode may change about a class. Sizes are in bits. */
  public record Layout(List<String> types, long size, long spillSize, long alignment) {}

  /** A direct part of a register. */
  public record SubRegister(String index, String register) {}

  /**
   * A register or a tuple.
   *
   * @param aliases the declared ones
   * @param otherNames its {@code AltNames}; a tuple has none of its own
   * @param record its def, or the {@code RegisterTuples} that makes it
   */
  public record Register(
      String name,
      String assemblyName,
      long encoding,
      List<SubRegister> subRegisters,
      boolean isCovered,
      List<Long> dwarfNumbers,
      List<String> aliases,
      List<AlternativeName> alternativeNames,
      List<String> otherNames,
      Definition record) {}

  /**
   * A class, as it is in the default hardware mode.
   *
   * @param members in allocation order
   * @param layouts in the other modes that the class says something of
   * @param choices for a {@code RegClassByHwMode}, the class that it is in each mode that it lists
   */
  public record RegisterClass(
      String name,
      Layout layout,
      boolean isAllocatable,
      String virtualPrefix,
      List<String> members,
      SortedMap<String, Layout> layouts,
      SortedMap<String, String> choices,
      Definition record) {
    public List<String> types() {
      return layout.types();
    }

    public long size() {
      return layout.size();
    }

    public long alignment() {
      return layout.alignment();
    }
  }

  public List<String> subRegisterIndices() {
    return indices.stream().map(Index::name).toList();
  }
}
