package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Tracer;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** Writes a line to standard error for each step, for {@code jsim --trace}. */
final class TracePrinter implements Tracer {
  private static final int BUFFERED = 1 << 15;
  private static final int TEXT_WIDTH = 28;

  private final Console console;
  private final StringBuilder lines = new StringBuilder();
  private final Map<Long, String> places = new HashMap<>();
  private LongFunction<Optional<String>> symbols = address -> Optional.empty();

  TracePrinter(Console console) {
    this.console = console;
  }

  void nameAddressesBy(Simulation simulation) {
    symbols = simulation::symbolize;
  }

  @Override
  public void executed(long address, String text, List<Change> changes, List<Store> stores) {
    lines.append(places.computeIfAbsent(address, this::place)).append(text);
    if (!changes.isEmpty() || !stores.isEmpty()) {
      lines.append(" ".repeat(Math.max(1, TEXT_WIDTH - text.length())));
    }
    for (Change change : changes) {
      lines.append(' ').append(change.name()).append(change.bits() == 1 ? "=" : "=0x");
      lines.append(Long.toHexString(change.value()));
    }
    for (Store store : stores) {
      lines.append(" [").append(store.space() == 0 ? "" : store.space() + ":");
      lines.append("0x").append(Long.toHexString(store.address())).append("]=0x");
      String digits = Long.toHexString(store.value());
      lines.append("0".repeat(2 * store.size() - digits.length())).append(digits);
    }
    lines.append('\n');
    if (lines.length() > BUFFERED) {
      flush();
    }
  }

  private String place(long address) {
    return "%-10s %-20s "
        .formatted("0x" + Long.toHexString(address), symbols.apply(address).orElse("?"));
  }

  /** Wraps a stream so that the buffered lines of the trace are written before its bytes. */
  OutputStream inOrder(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        TracePrinter.this.flush();
        stream.write(bytes, offset, length);
      }
    };
  }

  void flush() {
    if (!lines.isEmpty()) {
      console.err().print(lines);
      lines.setLength(0);
      // Stop once the reader has closed the pipe, as `head` does.
      if (console.err().checkError()) {
        throw new CommandException("cannot write the trace");
      }
    }
  }
}
