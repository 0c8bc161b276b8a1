package dev.jtblgen.mc.board;

import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where a program lies, and how it writes, reads and exits.
 *
 * @param regions empty if an operating system maps the program's segments and gives it a stack
 * @param codeSpace the memory from which instructions are fetched
 */
public record Board(
    List<MemoryRegion> regions, int codeSpace, Optional<SystemCalls> systemCalls, Ports ports) {

  /**
   * What a system call asks for, with POSIX's arguments. A failure gives a negative result.
   *
   * @param exits the numbers that end the program, of which programs use the first
   */
  public record SystemCalls(
      Register number,
      List<Register> arguments,
      Register result,
      List<Long> exits,
      OptionalLong write,
      OptionalLong read) {}

  /**
   * Addresses in space 0, each of one byte.
   *
   * @param output a store goes to standard output
   * @param input a load takes from standard input
   * @param exit a store ends the program with that status
   */
  public record Ports(OptionalLong output, OptionalLong input, OptionalLong exit) {}
}
