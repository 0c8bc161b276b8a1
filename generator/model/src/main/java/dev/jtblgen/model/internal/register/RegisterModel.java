package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Optional;

/** The checked registers, classes and sub-register indices of a target, each in name order. */
public record RegisterModel(
    List<Register> registers,
    List<RegisterClass> classes,
    List<String> subRegisterIndices,
    List<Composition> compositions,
    List<NameIndex> nameIndices) {
  /** A set of alternative names, and the one that has the names which it lacks. */
  public record NameIndex(String name, Optional<String> fallback) {}

  /** What one set of names calls a register. */
  public record AlternativeName(String index, String name) {}

  /** An index that names the part {@code inner} of the part {@code outer}. */
  public record Composition(String index, String outer, String inner) {}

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
      List<String> aliases,
      List<AlternativeName> alternativeNames,
      List<String> otherNames,
      Definition record) {}

  /** A class, with its members in allocation order. Sizes are in bits. */
  public record RegisterClass(
      String name,
      List<String> types,
      long size,
      long alignment,
      boolean isAllocatable,
      String virtualPrefix,
      List<String> members) {}
}
