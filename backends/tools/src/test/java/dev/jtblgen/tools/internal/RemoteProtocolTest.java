package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packets of {@code jsim --gdb}, as a client other than GDB may send them. */
final class RemoteProtocolTest {
  /** Counts a0 down, stores it in the word at 0x1020 each time, and exits with 5. */
  private static final String COUNTER =
      """
      _start: li a0, 3
              lui a1, 1
      loop:   addi a0, a0, -1
              sw a0, 32(a1)
              bnez a0, loop
              li a0, 5
              li a7, 93
              ecall
              .word 0
      """;

  private static final String KILLED = "jsim: the debugger has ended the program\n";

  @TempDir Path folder;

  private static final class Client implements AutoCloseable {
    private final Socket socket;

    Client(Debuggee debuggee) throws IOException {
      socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), debuggee.port());
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(300_000);
    }

    void write(String bytes) throws IOException {
      socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    char read() throws IOException {
      int next = socket.getInputStream().read();
      assertThat(next).isAtLeast(0);
      return (char) next;
    }

    void send(String packet) throws IOException {
      write("$" + packet + "#" + checksum(packet));
      assertThat(read()).isEqualTo('+');
    }

    String receive() throws IOException {
      assertThat(read()).isEqualTo('$');
      StringBuilder text = new StringBuilder();
      for (char next = read(); next != '#'; next = read()) {
        text.append(next);
      }
      assertThat("" + read() + read()).isEqualTo(checksum(text.toString()));
      return text.toString();
    }

    /** Sends the left side of each line, and expects the right. */
    void expect(String dialogue) throws IOException {
      for (String line : dialogue.lines().toList()) {
        int arrow = line.indexOf(" ->");
        send(line.substring(0, arrow).strip());
        assertWithMessage("%s", line).that(receive()).isEqualTo(line.substring(arrow + 3).strip());
      }
    }

    private static String checksum(String packet) {
      return HexFormat.of().toHexDigits((byte) packet.chars().sum());
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  private Debuggee start(String source, String flags) throws IOException {
    Files.writeString(folder.resolve("p.s"), source);
    assertThat(Tool.run(folder, "jmc --td RV32 -filetype=bin ~p.s -o ~p.bin").errors()).isEmpty();
    String[] words = ("--base 0x1000 --ram 0x1000,0x1000 " + flags).strip().split(" ", -1);
    return new Debuggee(JmcRun.RV32, folder.resolve("p.bin"), words);
  }

  @Test
  void controlsAProgram() throws IOException {
    Debuggee debuggee = start(COUNTER, "--stats");
    try (Client client = new Client(debuggee)) {
      client.expect(
          """
          ?               -> S05
          p20             -> 00100000
          s               -> S05
          pa              -> 03000000
          Pa=04000000     -> OK
          Z0,1010,4       -> OK
          Z1,1010,4       -> OK
          z0,1010,4       -> OK
          vCont;c         -> S05
          p20             -> 10100000
          m1020,4         -> 03000000
          z1,1010,4       -> OK
          Z2,1022,1       -> OK
          c               -> T05watch:1022;
          m1020,4         -> 02000000
          z2,1022,1       -> OK
          M1020,2:abcd    -> OK
          X1022,2:}]}\3   -> OK
          m1020,4         -> abcd7d23
          m1ffe,8         -> 0000
          M1fff,2:0101    -> E01
          m1fff,1         -> 00
          m2000,1         -> E01
          Z0,1014,4       -> OK
          c1014           -> S05
          c               -> W05
          """);
    }
    assertThat(debuggee.result().status()).isEqualTo(5);
    assertThat(debuggee.result().errors()).contains("instructions: 10\n");
  }

  @Test
  void writesAllRegistersAtOnce() throws IOException {
    Debuggee debuggee = start(COUNTER, "");
    try (Client client = new Client(debuggee)) {
      client.send("g");
      String all = client.receive();
      assertThat(all).hasLength(33 * 8);
      client.expect("G" + all.substring(0, 40) + "78563412" + all.substring(48) + " -> OK");
      client.expect("p5 -> 78563412\nP0=01000000 -> OK\np0 -> 00000000");
      client.send("k");
    }
    assertThat(debuggee.result()).isEqualTo(new Tool(0, "", KILLED));
  }

  @Test
  void theProgramRunsOnWithoutItsBreakpointsAfterADetach() throws IOException {
    Debuggee debuggee = start(COUNTER, "");
    try (Client client = new Client(debuggee)) {
      client.expect("Z0,1008,4 -> OK\nZ4,1020,4 -> OK");
      client.write("\3");
      client.expect("D -> OK");
    }
    assertThat(debuggee.result()).isEqualTo(new Tool(5, "", ""));
  }

  @Test
  void controlCStopsARunAndSoDoesALostConnection() throws IOException {
    Debuggee debuggee = start("_start: j _start\n", "");
    try (Client client = new Client(debuggee)) {
      client.send("c");
      client.write("\3");
      assertThat(client.receive()).isEqualTo("S02");
      client.send("c");
    }
    assertThat(debuggee.result()).isEqualTo(new Tool(0, "", KILLED));
  }

  @Test
  void faultsAndTheStepLimitAreSignals() throws IOException {
    Debuggee debuggee =
        start("_start: .word 0\nebreak\nlw a0, 0(x0)\necall\nj .\n", "--max-steps 9");
    try (Client client = new Client(debuggee)) {
      List<String> replies = List.of("S04", "S05", "S0b", "S0c", "S18");
      for (int at = 0; at < replies.size(); at++) {
        client.send("c" + Integer.toHexString(0x1000 + 4 * at));
        assertThat(client.receive()).startsWith("O");
        assertThat(client.receive()).isEqualTo(replies.get(at));
      }
      client.expect("C18 -> X18");
    }
    assertThat(debuggee.result().status()).isEqualTo(1);
    assertThat(debuggee.result().errors()).contains("step limit");
  }

  @Test
  void malformedPacketsChangeNothing() throws IOException {
    Debuggee debuggee = start(COUNTER, "");
    try (Client client = new Client(debuggee)) {
      client.write("noise$g#00");
      assertThat(client.read()).isEqualTo('-');
      client.write("$cut");
      client.expect("p20 -> 00100000");
      client.write("-");
      assertThat(client.receive()).isEqualTo("00100000");
      client.expect("m" + "0".repeat(100_000) + " -> E01");
      client.expect(
          """
           ->
          unknown                               ->
          Z9,0,0                                ->
          m1000                                 -> E01
          m11111111111111111,1                  -> E01
          mffffffffffffffff,ffffffffffffffff    -> E01
          M1000,2:00                            -> E01
          M1000,1:zz                            -> E01
          p21                                   -> E01
          pffffffffffffffff                     -> E01
          Pa=00                                 -> E01
          G00                                   -> E01
          Z2,1000,0                             -> E01
          cxyz                                  -> E01
          vCont;x                               -> E01
          qRcmd,7                               -> E01
          qXfer:features:read:other.xml:0,10    -> E01
          qXfer:features:read:target.xml:ffff,1 -> l
          qXfer:features:read:target.xml:0,5    -> m<?xml
          """);
      Random random = new Random(1);
      List<String> parts = List.of("0", "1000", "ffffffffffffffff", "7fffffff", ",", ",", ":", "-");
      for (int round = 0; round < 500; round++) {
        StringBuilder packet = new StringBuilder("" + "mpzqvHT".charAt(random.nextInt(7)));
        random.ints(random.nextInt(6), 0, parts.size()).forEach(it -> packet.append(parts.get(it)));
        client.send(packet.toString());
        assertThat(client.receive()).matches("|OK|E01|\\p{XDigit}+");
      }
      client.expect("c -> W05");
    }
    assertThat(debuggee.result()).isEqualTo(new Tool(5, "", ""));
  }

  /** GDB has one range of addresses, in which AVR's RAM starts at 0x800000. */
  @Test
  void eachMemoryHasTheAddressesOfTheFile() throws IOException {
    Path avr = Debuggee.example("AVR");
    Path source =
        Files.writeString(
            folder.resolve("p.s"), ".globl main\nmain: ldi r24, 7\nsts 0x300, r24\nclr r25\nret\n");
    Debuggee debuggee = new Debuggee(avr, Debuggee.build(folder, avr, source, "-g"));
    try (Client client = new Client(debuggee)) {
      client.expect(
          """
          Z2,800300,1 -> OK
          c           -> T05watch:800300;
          m800300,1   -> 07
          m0,2        -> 0c94
          p18         -> 07
          P18=09      -> OK
          c           -> W09
          """);
    }
    assertThat(debuggee.result().status()).isEqualTo(9);
  }

  @Test
  void theStandInFindsDataByAPointerWithNoOffset() throws IOException {
    String avr = DescriptionFuzzTest.withIncludes(Debuggee.example("AVR"));
    Path description =
        Files.writeString(
            folder.resolve("X.td"), avr.replace("def : Debugger<", "class Unused : Debugger<"));
    Path source = Files.writeString(folder.resolve("p.s"), ".globl main\nmain: ret\n");
    Debuggee debuggee =
        new Debuggee(description, Debuggee.build(folder, description, source, "-g"));
    try (Client client = new Client(debuggee)) {
      client.expect("M800300,1:07 -> OK\nm300,1 -> 07\nvKill;1 -> OK");
    }
    assertThat(debuggee.result()).isEqualTo(new Tool(0, "", KILLED));
  }

  @Test
  void aPortThatIsWrongOrTakenIsAnError() throws IOException {
    Debuggee first = start(COUNTER, "");
    String line = "jsim --td RV32 --base 0x1000 ~p.bin --gdb ";
    assertThat(Tool.run(folder, line + "65536").errors()).contains("needs a port from 0 to 65535");
    Tool second = Tool.run(folder, line + first.port());
    assertThat(second.status()).isEqualTo(1);
    assertThat(second.errors()).contains("cannot serve GDB on the port " + first.port());
    new Client(first).close();
    assertThat(first.result()).isEqualTo(new Tool(0, "", KILLED));
  }
}
