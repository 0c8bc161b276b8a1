package dev.jtblgen.iss.gdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * The framing of packets, which are strings with one byte in each character. A thread reads the
 * socket, so that Ctrl-C is seen while the program runs.
 */
final class Connection implements Closeable {
  /** The most characters in a packet. */
  static final int PACKET_SIZE = 1 << 14;

  private static final int CTRL_C = 3;
  private static final int ESCAPE = '}';
  private static final int ESCAPED_BIT = 0x20;
  private static final int MOST_WAITING = 64;

  private sealed interface Event {}

  private record Packet(String text) implements Event {}

  private enum Signal implements Event {
    DAMAGED,
    TOO_LONG,
    SEND_AGAIN,
    CLOSED
  }

  private final Socket socket;
  private final InputStream in;
  private final OutputStream out;
  private final Runnable interruption;
  private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(MOST_WAITING);
  private final Thread reader = new Thread(this::readAll, "gdb-connection");
  private boolean acknowledges = true;
  private String lastSent = "";

  private Connection(Socket socket, Runnable interruption) throws IOException {
    this.socket = socket;
    this.in = new BufferedInputStream(socket.getInputStream());
    this.out = socket.getOutputStream();
    this.interruption = interruption;
  }

  /** Starts to read. {@code interruption} is run at Ctrl-C, and when the debugger goes away. */
  static Connection over(Socket socket, Runnable interruption) throws IOException {
    Connection connection = new Connection(socket, interruption);
    connection.reader.setDaemon(true);
    connection.reader.start();
    return connection;
  }

  /** The next packet with a correct checksum, or empty once the debugger has gone. */
  Optional<String> receive() {
    while (true) {
      Event event = take();
      if (event instanceof Packet packet) {
        write(acknowledges ? "+" : "");
        return Optional.of(packet.text());
      }
      switch ((Signal) event) {
        case DAMAGED -> write(acknowledges ? "-" : frame(Request.ERROR));
        case TOO_LONG -> write((acknowledges ? "+" : "") + frame(Request.ERROR));
        case SEND_AGAIN -> write(acknowledges ? lastSent : "");
        case CLOSED -> {
          return Optional.empty();
        }
      }
    }
  }

  private Event take() {
    try {
      return events.take();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return Signal.CLOSED;
    }
  }

  void send(String packet) {
    lastSent = frame(packet);
    write(lastSent);
  }

  void stopAcknowledging() {
    acknowledges = false;
  }

  private static String frame(String packet) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < packet.length(); at++) {
      char each = packet.charAt(at);
      if ("$#}*".indexOf(each) >= 0) {
        escaped.append((char) ESCAPE).append((char) (each ^ ESCAPED_BIT));
      } else {
        escaped.append(each);
      }
    }
    return "$" + escaped + "#" + HexFormat.of().toHexDigits((byte) escaped.chars().sum());
  }

  private void write(String text) {
    try {
      out.write(text.getBytes(ISO_8859_1));
    } catch (IOException gone) {
      // The reader fails too, and reports that the debugger has gone.
    }
  }

  private void readAll() {
    try {
      readEvents();
      interruption.run();
      events.put(Signal.CLOSED);
    } catch (InterruptedException closed) {
      // The session is over, and nothing takes events any more.
    }
  }

  private void readEvents() throws InterruptedException {
    try {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next == CTRL_C) {
          interruption.run();
        } else if (next == '-') {
          events.put(Signal.SEND_AGAIN);
        } else if (next == '$') {
          events.put(readPacket());
        }
      }
    } catch (IOException gone) {
      // A connection that breaks has ended like any other.
    }
  }

  /** Reads from after a {@code $}. Another {@code $} means that the packet before it was cut. */
  private Event readPacket() throws IOException {
    StringBuilder text = new StringBuilder();
    int sum = 0;
    int mask = 0;
    for (int next = in.read(); next != '#' && next >= 0; next = in.read()) {
      sum += next;
      if (next == '$') {
        text.setLength(0);
        sum = 0;
      } else if (next != ESCAPE && text.length() <= PACKET_SIZE) {
        text.append((char) (next ^ mask));
      }
      mask = next == ESCAPE ? ESCAPED_BIT : 0;
    }
    String stated = new String(in.readNBytes(2), ISO_8859_1);
    if (!stated.equalsIgnoreCase(HexFormat.of().toHexDigits((byte) sum))) {
      return Signal.DAMAGED;
    }
    return text.length() > PACKET_SIZE ? Signal.TOO_LONG : new Packet(text.toString());
  }

  /** Waits for the reader, so that the interruption is never run after this returns. */
  @Override
  public void close() throws IOException {
    socket.close();
    reader.interrupt();
    try {
      reader.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
