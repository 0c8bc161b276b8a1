package dev.jtblgen.model.internal.machine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * The checked {@code Machine} record. Registers, conventions and instructions are given by their
 * names in Java.
 *
 * @param directives by the name of their field
 * @param routines in name order
 * @param callsRoutines false if {@code routines} are only for a driver that supplies them
 */
public record MachineModel(
    String architecture,
    String pointerType,
    String dataLayout,
    IrNames irNames,
    Stack stack,
    Calls calls,
    Optional<String> zeroRegister,
    List<String> reserved,
    int functionAlignment,
    Optional<FlagModel> flags,
    Optional<String> farJump,
    Optional<String> delaySlotFiller,
    Memories memories,
    SortedMap<String, String> directives,
    FirmwareModel firmware,
    DebugModel debugging,
    List<Routine> routines,
    boolean callsRoutines) {

  public int pointerBits() {
    return Integer.parseInt(pointerType.substring(1));
  }

  /** What a call pushes, if the machine has no link register. */
  public long returnAddressBytes() {
    return stack
        .frames()
        .layout()
        .map(FrameModel.Layout::returnAddressBytes)
        .orElse(OptionalLong.empty())
        .orElse(pointerBits() / Byte.SIZE);
  }

  /** The names that IR may have for the machine's convention and memory. */
  public record IrNames(String abi, List<String> conventions, List<Long> addressSpaces) {}

  public record Stack(String pointer, int alignment, FrameModel frames) {}

  public record Calls(
      String arguments,
      String results,
      List<String> calleeSaved,
      Optional<String> linkRegister,
      int widestDirectArgument,
      Optional<VaListModel> vaList) {}

  /** A library call. {@code conditions} is empty, or has the one decided and the test. */
  public record Routine(
      String name,
      String operation,
      String result,
      List<String> operands,
      List<String> conditions) {}
}
