package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;

/**
 * Lets one debugger control a simulation. A debugger can read and change all of the machine, so the
 * server listens on the loopback interface only.
 *
 * <pre>{@code
 * try (GdbServer server = GdbServer.listen(1234)) {
 *   Stop stop = server.serve(simulation, Long.MAX_VALUE);
 * }
 * }</pre>
 */
public final class GdbServer implements Closeable {
  private final ServerSocket listener;

  private GdbServer(ServerSocket listener) {
    this.listener = listener;
  }

  /** Listens on a port of 127.0.0.1. With 0 the system chooses a free one. */
  public static GdbServer listen(int port) throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    return new GdbServer(new ServerSocket(port, 1, loopback));
  }

  /**
   * The architecture that GDB is told of in place of the machine's, unless the description has a
   * {@code Debugger}.
   */
  public static Optional<String> standIn(Simulation simulation) {
    return StandIn.isNeeded(simulation)
        ? Optional.of(new StandIn(simulation).architecture())
        : Optional.empty();
  }

  /** Where the debugger connects. */
  public InetSocketAddress address() {
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  /**
   * Waits for a debugger, stops listening, and obeys the debugger until the program ends. After the
   * debugger detaches, the program runs on alone.
   *
   * @param limit the most instructions that the program may run in all
   * @return how the program ended; {@link Stop.Interrupted} if the debugger killed it or went away
   */
  public Stop serve(Simulation simulation, long limit) throws IOException {
    Execution execution = new Execution(simulation, limit);
    try (Socket socket = listener.accept()) {
      listener.close();
      socket.setTcpNoDelay(true);
      try (Connection connection = Connection.over(socket, execution::interrupt)) {
        new Session(simulation, execution, connection).run();
      }
    }
    return execution.finish();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
