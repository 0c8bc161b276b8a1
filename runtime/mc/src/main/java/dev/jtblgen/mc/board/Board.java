package dev.jtblgen.mc.board;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Where a program lies, and how it starts, writes, reads and exits.
 *
 * @param regions empty if an operating system maps the program's segments and gives it a stack
 * @param devices memory that holds no part of a program, such as the registers of devices
 * @param codeSpace the memory from which instructions are fetched
 * @param clangFlags the triple and the other flags that suit the subtarget; empty if none is stated
 */
public record Board(
    List<MemoryRegion> regions,
    List<MemoryRegion> devices,
    int codeSpace,
    Optional<SystemCalls> systemCalls,
    Ports ports,
    StartUp startUp,
    List<String> clangFlags) {

  /** The same board with other memories for its programs. */
  public Board withRegions(List<MemoryRegion> others) {
    return new Board(others, devices, codeSpace, systemCalls, ports, startUp, clangFlags);
  }

  /**
   * What a system call asks for, with POSIX's arguments. A failure gives a negative result.
   *
   * @param call an instruction with no operands
   * @param exits the numbers that end the program, of which programs use the first
   * @param setThreadPointer puts its argument in {@link StartUp#threadPointer}
   */
  public record SystemCalls(
      Opcode call,
      Register number,
      List<Register> arguments,
      Register result,
      List<Long> exits,
      OptionalLong write,
      OptionalLong read,
      OptionalLong setThreadPointer) {}

  /**
   * Addresses in space 0, each of one byte. A port hides the device memory at its address.
   *
   * @param output a store goes to standard output
   * @param input a load takes from standard input
   * @param exit a store ends the program with that status
   * @param outputReady holds when {@code output} may be written
   * @param inputReady holds when {@code input} may be read
   * @param inputEnded holds when no input is left
   */
  public record Ports(
      OptionalLong output,
      OptionalLong input,
      OptionalLong exit,
      Optional<StatusBits> outputReady,
      Optional<StatusBits> inputReady,
      Optional<StatusBits> inputEnded) {

    /** The address of each port and of each status byte, without repeats. */
    public long[] addresses() {
      return LongStream.concat(
              Stream.of(output, input, exit).flatMapToLong(OptionalLong::stream),
              Stream.of(outputReady, inputReady, inputEnded)
                  .flatMap(Optional::stream)
                  .mapToLong(StatusBits::address))
          .distinct()
          .toArray();
    }
  }

  /** A condition that holds if the byte at an address has any bit of a mask. */
  public record StatusBits(long address, int mask) {}
}
