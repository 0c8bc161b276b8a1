package dev.jtblgen.model.internal.board;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The checked records of {@code Board.td}, with their defaults. Registers, instructions and
 * features are given by their names in Java.
 *
 * @param clangTargets the one that wins comes first
 */
public record BoardModel(
    List<Region> regions,
    int codeSpace,
    Optional<SystemCalls> systemCalls,
    Ports ports,
    StartUp startUp,
    List<ClangTarget> clangTargets) {

  public enum Kind {
    ROM,
    RAM,
    DEVICE
  }

  public record Region(
      String name, Kind kind, int space, long origin, long size, long fileOrigin) {}

  public record SystemCalls(
      String call,
      String number,
      List<String> arguments,
      String result,
      List<Long> exits,
      OptionalLong write,
      OptionalLong read,
      OptionalLong setThreadPointer) {}

  public record Ports(
      OptionalLong output,
      OptionalLong input,
      OptionalLong exit,
      Optional<StatusBits> outputReady,
      Optional<StatusBits> inputReady,
      Optional<StatusBits> inputEnded) {}

  public record StatusBits(long address, int mask) {}

  public record StartUp(
      Optional<String> reset,
      Optional<String> halt,
      Optional<String> threadPointer,
      List<VectorTable> vectors,
      List<FixedSection> sections,
      List<AssemblyRoutines> routines) {}

  public record AssemblyRoutines(List<String> symbols, String text) {}

  public record VectorTable(long address, List<String> symbols, Optional<String> jump) {}

  public record FixedSection(String name, long address) {}

  public record ClangTarget(List<String> flags, List<String> features) {}
}
