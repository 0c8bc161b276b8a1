package dev.jtblgen.model.internal.board;

import static dev.jtblgen.model.internal.board.BoardRecords.error;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.board.BoardModel.Ports;
import dev.jtblgen.model.internal.board.BoardModel.StatusBits;
import dev.jtblgen.model.internal.board.BoardModel.SystemCalls;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Reads the two ways in which a program reaches its host: system calls and ports. */
final class HostReader {
  private static final int ARGUMENTS_OF_TRANSFERS = 3;

  private final MemoryMap memory;
  private final List<Long> addresses = new ArrayList<>();

  HostReader(MemoryMap memory) {
    this.memory = memory;
  }

  /** The addresses of all the ports that were read. */
  List<Long> addresses() {
    return addresses;
  }

  static SystemCalls systemCalls(Definition record, String call, RecordNames names) {
    List<Definition> arguments = record.getDefs("Arguments");
    Set<Definition> registers = new HashSet<>(arguments);
    registers.add(record.getDef("CallNumber"));
    if (registers.size() <= arguments.size()) {
      throw error(record, "Arguments", "the number and each argument need a register of their own");
    }
    if (record.getInts("Exit").isEmpty()) {
      throw error(record, "Exit", "a program must be able to end: add 'let Exit = [number];'");
    }
    Set<Long> numbers = new HashSet<>(record.getInts("Exit"));
    for (String field : List.of("Write", "Read", "SetThreadPointer")) {
      OptionalLong number = record.findInt(field);
      if (number.isPresent() && !numbers.add(number.getAsLong())) {
        throw error(record, field, "another system call has the number " + number.getAsLong());
      }
    }
    OptionalLong write = record.findInt("Write");
    OptionalLong read = record.findInt("Read");
    int needed = write.isPresent() || read.isPresent() ? ARGUMENTS_OF_TRANSFERS : 1;
    if (arguments.size() < needed) {
      throw error(
          record,
          "Arguments",
          "Exit needs one register for its argument, and Write and Read three");
    }
    return new SystemCalls(
        call,
        names.of(record.getDef("CallNumber")),
        names.of(arguments),
        names.of(record.getDef("Result")),
        record.getInts("Exit"),
        write,
        read,
        record.findInt("SetThreadPointer"));
  }

  Ports ports(Definition record) {
    OptionalLong output = port(record, "Output");
    OptionalLong exit = port(record, "Exit");
    if (exit.isPresent() && exit.equals(output)) {
      throw error(record, "Exit", "Exit and Output need different addresses");
    }
    OptionalLong input = port(record, "Input");
    return new Ports(
        output,
        input,
        exit,
        status(record, "OutputReady", "Output", input),
        status(record, "InputReady", "Input", input),
        status(record, "InputEnded", "Input", input));
  }

  private OptionalLong port(Definition record, String field) {
    OptionalLong port = record.findInt(field);
    if (port.isEmpty()) {
      return port;
    }
    long address = port.getAsLong();
    if (address < 0 || address >= memory.endOf(0)) {
      throw error(record, field, "no pointer holds the address 0x%x".formatted(address));
    }
    Optional<BoardModel.Region> holder = memory.holderOf(0, address);
    if (holder.isPresent()) {
      throw error(
          record,
          field,
          "this port lies in the region '%s', where the linker puts the program"
              .formatted(holder.get().name()));
    }
    addresses.add(address);
    return port;
  }

  private Optional<StatusBits> status(
      Definition ports, String field, String subject, OptionalLong input) {
    Optional<Definition> found = ports.findDef(field);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    if (ports.findInt(subject).isEmpty()) {
      throw error(ports, field, "there is no %s that this could describe".formatted(subject));
    }
    Definition record = found.get();
    long mask = record.getInt("Mask");
    if (mask <= 0 || mask > 0xFF) {
      throw error(record, "Mask", "a port has one byte, so its mask is from 1 to 0xFF");
    }
    OptionalLong address = port(record, "StatusAddress");
    if (address.equals(input)) {
      throw error(ports, field, "a load from this address takes a byte of the input");
    }
    return Optional.of(new StatusBits(address.orElseThrow(), (int) mask));
  }

  /** Four bytes that end at {@code end}. */
  static Ports portsBelow(long end) {
    return new Ports(
        OptionalLong.of(end - 4),
        OptionalLong.of(end - 3),
        OptionalLong.of(end - 1),
        Optional.empty(),
        Optional.empty(),
        Optional.of(new StatusBits(end - 2, 1)));
  }

  static Ports noPorts() {
    OptionalLong none = OptionalLong.empty();
    return new Ports(none, none, none, Optional.empty(), Optional.empty(), Optional.empty());
  }
}
