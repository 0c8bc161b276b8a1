package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.internal.base.SourceMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses on a thread of its own, while the statements so far are evaluated. The caller sees what it
 * would see if it called the parser itself, failures included.
 */
public final class ReadAhead implements AutoCloseable {
  private static final int BATCH_LENGTH = 64;
  private static final int MOST_BATCHES = 512;

  /**
   * What one call of the parser gave. There are no statements at the end of the text.
   *
   * @param sourceBytes how much text had been opened by then
   */
  public record Parsed(List<Statement> statements, int sourceBytes) {}

  private final Parser parser;
  private final SourceMap sources;
  private final Thread thread;

  /** The parsed batches. Its lock also guards the two fields after it. */
  private final Deque<List<Parsed>> ready = new ArrayDeque<>();

  private boolean isStopped;
  private @Nullable Throwable failure;
  private Iterator<Parsed> current = Collections.emptyIterator();
  private boolean wasInterrupted;

  /** Starts to parse. */
  public ReadAhead(Parser parser, SourceMap sources) {
    this.parser = parser;
    this.sources = sources;
    this.thread =
        DeepStack.thread(
            new Runnable() {
              @Override
              public void run() {
                parse();
              }
            });
    thread.start();
  }

  private void parse() {
    List<Parsed> batch = new ArrayList<>();
    Throwable thrown = null;
    try {
      Parsed parsed;
      do {
        parsed = new Parsed(parser.next(), sources.size());
        batch.add(parsed);
        if (batch.size() == BATCH_LENGTH) {
          if (!offer(batch)) {
            return;
          }
          batch = new ArrayList<>();
        }
      } while (!parsed.statements().isEmpty());
    } catch (RuntimeException | Error caught) {
      thrown = caught;
    }
    synchronized (ready) {
      failure = thrown;
      try {
        ready.add(batch);
      } finally {
        isStopped = true;
        ready.notifyAll();
      }
    }
  }

  /** Returns false if no more is wanted. */
  private boolean offer(List<Parsed> batch) {
    synchronized (ready) {
      while (ready.size() >= MOST_BATCHES && !isStopped) {
        await();
      }
      ready.add(batch);
      ready.notifyAll();
      return !isStopped;
    }
  }

  /** The next statements. It throws what the parser threw at this point. */
  public Parsed next() {
    while (!current.hasNext()) {
      synchronized (ready) {
        while (ready.isEmpty() && !isStopped) {
          await();
        }
        if (ready.isEmpty() && failure instanceof Error error) {
          throw error;
        } else if (ready.isEmpty() && failure instanceof RuntimeException unchecked) {
          throw unchecked;
        }
        current = ready.remove().iterator();
        ready.notifyAll();
      }
    }
    return current.next();
  }

  @SuppressWarnings("WaitNotInLoop") // Each caller has the loop.
  private void await() {
    try {
      ready.wait();
    } catch (InterruptedException interruption) {
      wasInterrupted = true;
    }
  }

  /** Stops the parser, and waits until it has let go of the sources and the symbols. */
  @Override
  public void close() {
    synchronized (ready) {
      isStopped = true;
      ready.clear();
      ready.notifyAll();
    }
    DeepStack.join(thread);
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
