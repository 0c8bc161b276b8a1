package dev.jtblgen.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The line that tells a terminal what a long run is doing. It is taken away before anything else is
 * written there, so what stays on the screen is what a file would get.
 */
public final class Progress {
  private static final long QUIET_SECONDS = 2;
  private static final long TICK_MILLISECONDS = 250;
  // A line that wraps cannot be erased.
  private static final int WIDTH = 60;
  private static final String ERASE = "\r\u001b[K";

  private final OutputStream terminal;

  private String stage = "working";
  private boolean isShown;
  private boolean isMidLine;
  private boolean waitsForInput;
  private boolean hasEnded;

  Progress(OutputStream terminal) {
    this.terminal = terminal;
  }

  /** Says what the tool does from now on, as in "reading a.td". */
  public synchronized void stage(String text) {
    stage = text;
  }

  /** Draws the line until the thread has finished. */
  void follow(Thread worker) throws InterruptedException {
    long start = System.nanoTime();
    while (worker.isAlive()) {
      worker.join(TICK_MILLISECONDS);
      if (worker.isAlive()) {
        draw(worker.getName(), (System.nanoTime() - start) / 1_000_000_000);
      }
    }
    end();
  }

  synchronized void draw(String tool, long seconds) {
    if (seconds < QUIET_SECONDS || isMidLine || waitsForInput || hasEnded) {
      return;
    }
    String text = (tool + ": " + stage).replaceAll("[^ -~]", "?");
    String shown = text.length() > WIDTH ? text.substring(0, WIDTH - 3) + "..." : text;
    // The cursor goes back, so that an interrupted run's line is overwritten.
    send(ERASE + shown + " (" + seconds + " s)\r");
    isShown = true;
  }

  private synchronized void end() {
    erase();
    hasEnded = true;
  }

  private synchronized void waitForInput(boolean waits) {
    if (waits) {
      erase();
    }
    waitsForInput = waits;
  }

  private void erase() {
    if (isShown) {
      isShown = false;
      send(ERASE);
    }
  }

  private void send(String text) {
    try {
      terminal.write(text.getBytes(UTF_8));
    } catch (IOException terminalIsGone) {
      hasEnded = true;
    }
  }

  /** The terminal, for messages. The line comes back after each that is complete. */
  OutputStream messages() {
    return new Watched() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        synchronized (Progress.this) {
          if (length > 0) {
            erase();
            terminal.write(bytes, offset, length);
            isMidLine = bytes[offset + length - 1] != '\n';
          }
        }
      }
    };
  }

  /** Results that may reach the screen, as through a pager. The first of them ends the line. */
  OutputStream results(OutputStream out) {
    return new Watched() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        end();
        out.write(bytes, offset, length);
      }
    };
  }

  /** No line is drawn while a read blocks: someone is typing, or another tool is drawing. */
  InputStream input(InputStream in) {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        waitForInput(true);
        try {
          return in.read(bytes, offset, length);
        } finally {
          waitForInput(false);
        }
      }
    };
  }

  /** A stream that writes a single byte as an array, so that a subclass overrides one method. */
  private abstract static class Watched extends OutputStream {
    @Override
    public final void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;
  }
}
