package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.interpret.Environment;
import dev.jtblgen.iss.internal.memory.Overlay;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.mc.board.Board;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Serves the system calls and the ports of a board. */
final class Host implements Environment {
  // Linux's numbers for the errors.
  private static final long BAD_FILE = -9;
  private static final long BAD_ADDRESS = -14;

  private static final int BYTES_AT_ONCE = 1 << 16;

  private final Board board;
  private final Space memory;
  private final Registers registers;
  private final Streams streams;
  private Stop.@Nullable Exited exit;

  /** Abandons the current instruction, and stops the run with a fault. */
  static final class FaultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Stop.Fault fault;

    FaultException(Stop.Fault fault) {
      super(null, null, false, false);
      this.fault = fault;
    }
  }

  Host(Board board, Space memory, Registers registers, Streams streams) {
    this.board = board;
    this.memory = memory;
    this.registers = registers;
    this.streams = streams;
    for (long address : board.ports().addresses()) {
      addPort(address);
    }
  }

  /** How the program has ended, if it has. */
  Stop.@Nullable Exited exit() {
    return exit;
  }

  @Override
  public void halt() {
    exit(0);
  }

  private void exit(long status) {
    exit = new Stop.Exited((int) status & 0xff);
  }

  @Override
  public void trap() {
    throw new FaultException(new Stop.Trapped());
  }

  @Override
  public void systemCall() {
    Board.SystemCalls calls =
        board.systemCalls().orElseThrow(() -> new FaultException(new Stop.UnknownSystemCall(-1)));
    long number = registers.get(calls.number());
    if (calls.exits().contains(number)) {
      exit(argument(calls, 0));
    } else if (is(calls.write(), number)) {
      registers.set(
          calls.result(), write(argument(calls, 0), argument(calls, 1), argument(calls, 2)));
    } else if (is(calls.read(), number)) {
      registers.set(
          calls.result(), read(argument(calls, 0), argument(calls, 1), argument(calls, 2)));
    } else if (is(calls.setThreadPointer(), number)) {
      board.startUp().threadPointer().ifPresent(it -> registers.set(it, argument(calls, 0)));
      registers.set(calls.result(), 0);
    } else {
      throw new FaultException(new Stop.UnknownSystemCall(number));
    }
  }

  private long argument(Board.SystemCalls calls, int index) {
    return registers.get(calls.arguments().get(index));
  }

  private static boolean is(OptionalLong stated, long number) {
    return stated.isPresent() && stated.getAsLong() == number;
  }

  private long write(long file, long buffer, long size) {
    if (file != 1 && file != 2) {
      return BAD_FILE;
    } else if (!memory.isMapped(buffer, size, false)) {
      return BAD_ADDRESS;
    }
    for (long done = 0; done < size; done += BYTES_AT_ONCE) {
      streams.write(
          memory.peek(buffer + done, (int) Math.min(BYTES_AT_ONCE, size - done)), file == 2);
    }
    return size;
  }

  private long read(long file, long buffer, long size) {
    if (file != 0) {
      return BAD_FILE;
    } else if (!memory.isMapped(buffer, size, true)) {
      return BAD_ADDRESS;
    }
    byte[] bytes = new byte[(int) Math.min(BYTES_AT_ONCE, size)];
    int count = streams.read(bytes);
    memory.poke(buffer, Arrays.copyOf(bytes, count));
    return count;
  }

  private void addPort(long address) {
    memory.add(
        new Overlay(
            new Range(address, 1),
            (offset, size) -> readPort(address),
            (offset, size, value) -> writePort(address, value)));
  }

  private long readPort(long address) {
    Board.Ports ports = board.ports();
    if (is(ports.input(), address)) {
      byte[] next = new byte[1];
      return streams.read(next) == 0 ? 0 : next[0] & 0xff;
    }
    int ended = mask(ports.inputEnded(), address);
    return mask(ports.outputReady(), address)
        | mask(ports.inputReady(), address)
        | (ended != 0 && streams.hasInputEnded() ? ended : 0);
  }

  private static int mask(Optional<Board.StatusBits> bits, long address) {
    return bits.isPresent() && bits.get().address() == address ? bits.get().mask() : 0;
  }

  private void writePort(long address, long value) {
    if (is(board.ports().output(), address)) {
      streams.write(new byte[] {(byte) value}, false);
    } else if (is(board.ports().exit(), address)) {
      exit(value);
    }
  }
}
