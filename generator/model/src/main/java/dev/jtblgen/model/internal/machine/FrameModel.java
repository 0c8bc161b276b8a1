package dev.jtblgen.model.internal.machine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The checked records of {@code jtblgen/Frames.td}. Registers and instructions are given by their
 * names in Java.
 */
public record FrameModel(Optional<Layout> layout, List<Handler> handlers) {
  public record Layout(
      List<PushAndPop> pushes,
      Optional<String> framePointer,
      OptionalLong frameRecordOffset,
      long stackBias,
      OptionalLong returnAddressBytes,
      boolean hasBackChain,
      List<String> pushFrame,
      OptionalLong linkSaveOffset) {}

  public record PushAndPop(
      String push, String pop, Optional<String> programCounter, String popAndReturn) {}

  /**
   * {@code saved} has the stated registers, and the reserved ones that selected instructions write.
   */
  public record Handler(
      String attribute,
      List<String> kinds,
      List<String> conventions,
      Optional<String> entry,
      Optional<String> exit,
      Optional<String> returnInstruction,
      OptionalLong pushedBytes,
      List<String> kept,
      List<String> saved,
      String vectorSection) {}
}
