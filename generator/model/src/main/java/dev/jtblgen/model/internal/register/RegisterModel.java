package dev.jtblgen.model.internal.register;

import java.util.List;

/** The checked registers, classes and sub-register indices of a target, each in name order. */
public record RegisterModel(
    List<Register> registers,
    List<RegisterClass> classes,
    List<String> subRegisterIndices,
    List<Composition> compositions) {
  /** An index that names the part {@code inner} of the part {@code outer}. */
  public record Composition(String index, String outer, String inner) {}

  /** A direct part of a register. */
  public record SubRegister(String index, String register) {}

  /** A register; {@code aliases} are the declared ones. */
  public record Register(
      String name,
      String assemblyName,
      long encoding,
      List<SubRegister> subRegisters,
      List<String> aliases) {}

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
