package dev.jtblgen.iss.gdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import dev.jtblgen.iss.Watchpoint;
import dev.jtblgen.iss.gdb.Request.Malformed;
import java.util.HexFormat;
import java.util.Optional;

/** Answers the packets of one debugger. An empty reply says that a packet is not supported. */
final class Session {
  private static final HexFormat HEX = HexFormat.of();
  private static final String OK = "OK";

  // GDB's own numbers, which are the same on every host.
  private static final int SIGINT = 2;
  private static final int SIGILL = 4;
  private static final int SIGTRAP = 5;
  private static final int SIGSEGV = 11;
  private static final int SIGSYS = 12;
  private static final int SIGXCPU = 24;

  // The types in Z and z packets, after 0 for a software breakpoint.
  private static final int HARDWARE_BREAKPOINT = 1;
  private static final int WRITE_WATCHPOINT = 2;
  private static final int READ_WATCHPOINT = 3;
  private static final int ACCESS_WATCHPOINT = 4;

  private final Simulation simulation;
  private final Execution execution;
  private final Connection connection;
  private final AddressMap memory;
  private final RegisterFile registers;
  private boolean isEnded;

  Session(Simulation simulation, Execution execution, Connection connection) {
    this.simulation = simulation;
    this.execution = execution;
    this.connection = connection;
    this.memory = new AddressMap(simulation, StandIn.isNeeded(simulation));
    this.registers = new RegisterFile(simulation, memory.codeOffset());
  }

  void run() {
    while (!isEnded && !execution.isOver()) {
      Optional<String> packet = connection.receive();
      if (packet.isEmpty() || packet.get().equals("k")) {
        return;
      }
      try {
        connection.send(answer(new Request(packet.get())));
      } catch (Malformed malformed) {
        connection.send(Request.ERROR);
      }
    }
  }

  private String answer(Request request) throws Malformed {
    char letter = request.letter();
    return switch (letter) {
      case '?' -> stopReply();
      case 'c', 'C', 's', 'S' -> resume(letter, request, true);
      case 'D' -> {
        execution.detach();
        isEnded = true;
        yield OK;
      }
      case 'g' -> readRegisters();
      case 'G' -> {
        registers.writeAll(request.hexadecimalBytes());
        yield OK;
      }
      // There is one thread, and it is alive.
      case 'H', 'T' -> OK;
      case 'm' -> readMemory(request.numberBefore(","), request.lastNumber());
      case 'M', 'X' -> writeMemory(request, letter == 'X');
      case 'p' -> HEX.formatHex(registers.read(register(request.lastNumber())));
      case 'P' -> writeRegister(register(request.numberBefore("=")), request.hexadecimalBytes());
      case 'q', 'Q' -> query(request);
      case 'v' -> longCommand(request);
      case 'z', 'Z' -> setPoint(request, letter == 'Z');
      default -> "";
    };
  }

  private String query(Request request) throws Malformed {
    if (request.accept("Supported")) {
      return "PacketSize=%x;qXfer:features:read+;QStartNoAckMode+;vContSupported+"
          .formatted(Connection.PACKET_SIZE);
    } else if (request.accept("StartNoAckMode")) {
      connection.stopAcknowledging();
      return OK;
    } else if (request.accept("Attached")) {
      // The program was started for the debugger, so quitting kills it.
      return "0";
    } else if (request.accept("Xfer:features:read:")) {
      Request.check(request.accept("target.xml:"));
      return part(registers.describe(), request.numberBefore(","), request.lastNumber());
    } else if (request.accept("Rcmd,")) {
      String command = new String(request.hexadecimalBytes(), UTF_8).strip();
      new Monitor(simulation).answer(command).lines().forEach(this::print);
      return OK;
    }
    return "";
  }

  private static String part(String text, long offset, long length) {
    int start = atMost(offset, text.length());
    int end = start + atMost(length, Math.min(text.length() - start, Connection.PACKET_SIZE / 2));
    return (end == text.length() ? "l" : "m") + text.substring(start, end);
  }

  private static int atMost(long unsigned, int most) {
    return Long.compareUnsigned(unsigned, most) < 0 ? (int) unsigned : most;
  }

  private String longCommand(Request request) throws Malformed {
    if (request.accept("Cont?")) {
      return "vCont;c;C;s;S";
    } else if (request.accept("Cont;")) {
      // The first action is that of the only thread.
      char action = request.letter();
      Request.check("cCsS".indexOf(action) >= 0);
      return resume(action, request, false);
    }
    isEnded = request.accept("Kill");
    return isEnded ? OK : "";
  }

  /** Shows a line in the debugger's console. */
  private void print(String line) {
    connection.send("O" + HEX.formatHex((line + "\n").getBytes(UTF_8)));
  }

  private String resume(char action, Request request, boolean mayHaveAddress) throws Malformed {
    boolean hasSignal = Character.isUpperCase(action) && request.number() != 0;
    if (mayHaveAddress && !request.isAtEnd()) {
      Request.check(Character.isLowerCase(action) || request.accept(";"));
      simulation.setPc(request.lastNumber() - memory.codeOffset());
    }
    execution.resume(Character.toLowerCase(action) == 's', hasSignal);
    Stop stop = execution.last();
    if (!execution.isOver() && (stop instanceof Stop.Fault || signalOf(stop) == SIGXCPU)) {
      print(simulation.describe(stop));
    }
    return stopReply();
  }

  private String stopReply() {
    Stop stop = execution.last();
    if (stop instanceof Stop.Exited exited) {
      return "W" + HEX.toHexDigits((byte) exited.status());
    }
    String signal = HEX.toHexDigits((byte) signalOf(stop));
    if (stop instanceof Stop.AtWatchpoint hit) {
      Watchpoint point = hit.watchpoint();
      String kind = !point.onRead() ? "watch" : point.onWrite() ? "awatch" : "rwatch";
      return "T" + signal + kind + ":" + Long.toHexString(execution.addressOf(hit)) + ";";
    }
    return (execution.isOver() ? "X" : "S") + signal;
  }

  private int signalOf(Stop stop) {
    if (stop instanceof Stop.BadAccess) {
      return SIGSEGV;
    } else if (stop instanceof Stop.UnknownInstruction || stop instanceof Stop.NoBehaviour) {
      return SIGILL;
    } else if (stop instanceof Stop.UnknownSystemCall) {
      return SIGSYS;
    } else if (stop instanceof Stop.Interrupted) {
      return SIGINT;
    }
    return stop instanceof Stop.LimitReached && execution.isOutOfSteps() ? SIGXCPU : SIGTRAP;
  }

  private int register(long number) throws Malformed {
    Request.check(number >= 0 && number < registers.count());
    return (int) number;
  }

  private String readRegisters() {
    StringBuilder reply = new StringBuilder();
    for (int number = 0; number < registers.count(); number++) {
      HEX.formatHex(reply, registers.read(number));
    }
    return reply.toString();
  }

  private String writeRegister(int number, byte[] bytes) throws Malformed {
    Request.check(bytes.length == registers.bytes(number));
    registers.write(number, bytes);
    return OK;
  }

  private String readMemory(long address, long length) {
    byte[] bytes = memory.read(address, atMost(length, Connection.PACKET_SIZE / 2));
    return bytes.length == 0 ? Request.ERROR : HEX.formatHex(bytes);
  }

  private String writeMemory(Request request, boolean isRaw) throws Malformed {
    long address = request.numberBefore(",");
    long length = request.numberBefore(":");
    byte[] bytes = isRaw ? request.rawBytes() : request.hexadecimalBytes();
    return bytes.length == length && memory.write(address, bytes) ? OK : Request.ERROR;
  }

  private String setPoint(Request request, boolean isSet) throws Malformed {
    long type = request.numberBefore(",");
    long address = request.numberBefore(",");
    long size = request.lastNumber();
    if (type < 0 || type > ACCESS_WATCHPOINT) {
      return "";
    } else if (type <= HARDWARE_BREAKPOINT) {
      execution.setBreakpoint(address - memory.codeOffset(), type == HARDWARE_BREAKPOINT, isSet);
      return OK;
    }
    Request.check(size > 0 && size <= Integer.MAX_VALUE);
    AddressMap.Place place = memory.placeOf(address);
    execution.setWatchpoint(
        new Watchpoint(
            place.space(),
            place.address(),
            size,
            type != WRITE_WATCHPOINT,
            type != READ_WATCHPOINT),
        address,
        isSet);
    return OK;
  }
}
