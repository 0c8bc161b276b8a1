package dev.jtblgen.tools.internal.cc;

import static dev.jtblgen.tools.internal.cc.RunTimeIr.pointerTo;
import static dev.jtblgen.tools.internal.cc.RunTimeIr.resized;

import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.Board.StatusBits;
import dev.jtblgen.mc.board.Board.SystemCalls;
import dev.jtblgen.tools.internal.cc.RunTimeIr.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** The functions through which a program writes, reads and exits, as IR. Each is a module. */
final class HostRoutines {
  private static final String ABORT =
      """
      declare void @_exit($int signext)
      define void @abort() noreturn {
        call void @_exit($int signext 134)
        unreachable
      }
      """;

  /** A library's {@code raise} ends in these two. The status is the one that a shell reports. */
  private static final String KILL =
      """
      declare void @_exit($int signext)
      define signext $int @kill($int signext %process, $int signext %signal) {
        %status = add $int %signal, 128
        call void @_exit($int signext %status)
        unreachable
      }
      """;

  private static final String GETPID = "define signext $int @getpid() { ret $int 1 }";

  private static final String PUTCHAR =
      """
      declare $size @write($int signext, ptr, $size)
      define signext $int @putchar($int signext %character) {
        %buffer = alloca i8
        %byte = trunc $int %character to i8
        store i8 %byte, ptr %buffer
        %count = call $size @write($int signext 1, ptr %buffer, $size 1)
        %done = icmp eq $size %count, 1
        %written = zext i8 %byte to $int
        %result = select i1 %done, $int %written, $int -1
        ret $int %result
      }
      """;

  private static final String GETCHAR =
      """
      declare $size @read($int signext, ptr, $size)
      define signext $int @getchar() {
        %buffer = alloca i8
        %count = call $size @read($int signext 0, ptr %buffer, $size 1)
        %done = icmp eq $size %count, 1
        br i1 %done, label %got, label %ended
      got:
        %byte = load i8, ptr %buffer
        %result = zext i8 %byte to $int
        ret $int %result
      ended:
        ret $int -1
      }
      """;

  private static final String WRITE_TO_PORT =
      """
      define $size @write($int signext %file, ptr %buffer, $size %count) {
      entry:
        %stream = add $int %file, -1
        %known = icmp ult $int %stream, 2
        br i1 %known, label %test, label %failed
      test:
        %at = phi $size [0, %entry], [%next, %put]
        %more = icmp ult $size %at, %count
        br i1 %more, label %wait, label %done
      wait:
        $ready
        br i1 %ready, label %put, label %wait
      put:
        %place = getelementptr i8, ptr %buffer, $size %at
        %byte = load i8, ptr %place
        store volatile i8 %byte, $port
        %next = add $size %at, 1
        br label %test
      done:
        ret $size %count
      failed:
        ret $size -1
      }
      """;

  /** As from a terminal, a read ends with a line, so that a program can answer it. */
  private static final String READ_FROM_PORT =
      """
      define $size @read($int signext %file, ptr %buffer, $size %count) {
      entry:
        %known = icmp eq $int %file, 0
        br i1 %known, label %test, label %failed
      test:
        %at = phi $size [0, %entry], [%next, %get]
        %more = icmp ult $size %at, %count
        br i1 %more, label %look, label %done
      look:
        $ended
        br i1 %ended, label %done, label %wait
      wait:
        $ready
        br i1 %ready, label %get, label %look
      get:
        %byte = load volatile i8, $port
        %place = getelementptr i8, ptr %buffer, $size %at
        store i8 %byte, ptr %place
        %next = add $size %at, 1
        %last = icmp eq i8 %byte, 10
        br i1 %last, label %line, label %test
      line:
        ret $size %next
      done:
        ret $size %at
      failed:
        ret $size -1
      }
      """;

  private final RunTimeIr ir;
  private final Board board;

  HostRoutines(RunTimeIr ir) {
    this.ir = ir;
    this.board = ir.platform().board();
  }

  /**
   * The body of the module that defines a function; empty if the name is not one of these routines,
   * or the board cannot support it.
   */
  Optional<String> define(String name) {
    return switch (name) {
      case "_exit", "_Exit" -> Optional.of(exit(name));
      case "abort" -> Optional.of(ABORT);
      case "kill" -> Optional.of(KILL);
      case "getpid" -> Optional.of(GETPID);
      case "putchar" -> Optional.of(PUTCHAR);
      case "getchar" -> Optional.of(GETCHAR);
      case "write" -> transfer(name, SystemCalls::write).or(this::writeToPort);
      case "read" -> transfer(name, SystemCalls::read).or(this::readFromPort);
      default -> Optional.empty();
    };
  }

  private String exit(String name) {
    int bits = ir.model().intBits();
    StringBuilder text =
        new StringBuilder("define void @" + name + "($int signext %status) noreturn {\n");
    if (board.systemCalls().isPresent()) {
      SystemCalls calls = board.systemCalls().get();
      text.append(ir.systemCall(calls, calls.exits().get(0), List.of(new Value("%status", bits))));
    } else if (board.ports().exit().isPresent()) {
      text.append("%byte = trunc $int %status to i8\n")
          .append("store volatile i8 %byte, " + pointerTo(board.ports().exit().getAsLong()) + "\n");
    }
    text.append("br label %stopped\nstopped:\n");
    board.startUp().halt().map(ir::execute).ifPresent(text::append);
    return text.append("br label %stopped\n}\n").toString();
  }

  private Optional<String> transfer(String name, Function<SystemCalls, OptionalLong> number) {
    int size = ir.model().pointerBits();
    List<Value> arguments =
        List.of(
            new Value("%file", ir.model().intBits()),
            new Value("%address", size),
            new Value("%count", size));
    return board
        .systemCalls()
        .filter(calls -> number.apply(calls).isPresent())
        .map(
            calls ->
                """
                define $size @%s($int signext %%file, ptr %%buffer, $size %%count) {
                  %%address = ptrtoint ptr %%buffer to $size
                  %s
                  %%moved = %s
                  %%failed = icmp slt $size %%moved, 0
                  %%answer = select i1 %%failed, $size -1, $size %%moved
                  ret $size %%answer
                }
                """
                    .formatted(
                        name,
                        ir.systemCall(calls, number.apply(calls).orElseThrow(), arguments),
                        resized("%result", ir.bitsOf(calls.result()), size)));
  }

  private Optional<String> writeToPort() {
    Board.Ports ports = board.ports();
    return onPort(WRITE_TO_PORT, ports.output())
        .map(text -> text.replace("$ready", test("ready", ports.outputReady(), true)));
  }

  private Optional<String> readFromPort() {
    Board.Ports ports = board.ports();
    return onPort(READ_FROM_PORT, ports.input())
        .map(text -> text.replace("$ready", test("ready", ports.inputReady(), true)))
        .map(text -> text.replace("$ended", test("ended", ports.inputEnded(), false)));
  }

  private static Optional<String> onPort(String text, OptionalLong port) {
    return port.isPresent()
        ? Optional.of(text.replace("$port", pointerTo(port.getAsLong())))
        : Optional.empty();
  }

  /**
   * Statements that set {@code %name} to whether a status bit is set, or to {@code otherwise} if
   * the board has no such bits.
   */
  private static String test(String name, Optional<StatusBits> status, boolean otherwise) {
    return status
        .map(
            bits ->
                """
                %%%1$s.byte = load volatile i8, %2$s
                %%%1$s.bits = and i8 %%%1$s.byte, %3$d
                %%%1$s = icmp ne i8 %%%1$s.bits, 0
                """
                    .formatted(name, pointerTo(bits.address()), (byte) bits.mask()))
        .orElse("%%%s = or i1 false, %b".formatted(name, otherwise));
  }
}
