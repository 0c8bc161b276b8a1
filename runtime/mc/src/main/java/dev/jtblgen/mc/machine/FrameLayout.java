package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How a machine's functions make their frames: the {@code FrameLayout} record of its description.
 *
 * @param pushes the instructions that save registers, in the order in which they are tried
 * @param framePointer the register that is the base of a frame when the stack pointer cannot be
 * @param frameRecordOffset how far above the caller's saved frame pointer a chained one points
 * @param stackBias the bytes from where the stack pointer points up to the last used byte
 * @param returnAddressBytes what a call pushes, if that is not a pointer
 * @param hasBackChain whether the lowest word of a frame holds the caller's stack pointer
 * @param pushFrame the instructions that move the stack pointer and store the back chain at once
 * @param linkSaveOffset where in the caller's frame the link register is saved
 */
public record FrameLayout(
    List<PushAndPop> pushes,
    Optional<Register> framePointer,
    OptionalInt frameRecordOffset,
    int stackBias,
    OptionalInt returnAddressBytes,
    boolean hasBackChain,
    List<Opcode> pushFrame,
    OptionalInt linkSaveOffset) {
  /** The layout of a description that has no {@code FrameLayout} record. */
  public static final FrameLayout PLAIN =
      new FrameLayout(
          List.of(),
          Optional.empty(),
          OptionalInt.empty(),
          0,
          OptionalInt.empty(),
          false,
          List.of(),
          OptionalInt.empty());

  /**
   * Instructions whose one operand is a register or a list of registers.
   *
   * @param push saves them
   * @param pop restores them
   * @param programCounter what the link register may be popped into, to return
   * @param popAndReturn the instruction that does so
   */
  public record PushAndPop(
      Opcode push, Opcode pop, Optional<Register> programCounter, Opcode popAndReturn) {}

  /** Copies the lists. */
  public FrameLayout {
    pushes = List.copyOf(pushes);
    pushFrame = List.copyOf(pushFrame);
  }
}
