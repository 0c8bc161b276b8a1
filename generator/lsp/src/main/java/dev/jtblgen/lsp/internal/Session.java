package dev.jtblgen.lsp.internal;

import dev.jtblgen.lang.internal.base.Cancellation;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.report.Publisher;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** The open documents, and the threads that work on them. A change cancels the older work. */
final class Session implements AutoCloseable {
  /** Not every editor reports changes on disk, and none reports those outside its workspace. */
  private static final Duration DISK_CHECK = Duration.ofSeconds(2);

  /**
   * The pause between two checks of the disk grows by this multiple of the last check's time, so
   * that slow checks do not keep a core busy.
   */
  private static final int BACKOFF_FACTOR = 10;

  /** Enough that a quick request need not queue behind those that wait for a load. */
  private static final int THREADS = 16;

  private final Workspace workspace;
  private final Analyses analyses;
  private final Publisher publisher;
  private final Log log;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Session::daemon);

  private volatile Sources sources;
  private volatile boolean isClosed;

  /** The session's lock guards this field and the next. */
  private final List<CompletableFuture<?>> unanswered = new ArrayList<>();

  /** The sources whose diagnostics the editor has. */
  private Sources published;

  Session(Library library, Workspace workspace, Publisher publisher, Log log) {
    this.workspace = workspace;
    this.analyses = new Analyses(workspace);
    this.publisher = publisher;
    this.log = log;
    this.sources = new Sources(library);
    this.published = sources;
    threads.allowCoreThreadTimeOut(true);
    daemon(this::keepPublishing).start();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = DeepStack.thread(work);
    thread.setDaemon(true);
    return thread;
  }

  synchronized void change(UnaryOperator<Sources> change) {
    sources = change.apply(sources);
    notifyAll();
  }

  /** Makes a change, and also has the workspace scanned again for new and deleted files. */
  void changeFiles(UnaryOperator<Sources> change) {
    workspace.refresh();
    change(change);
  }

  /**
   * Answers a request on another thread, from the text as it is now. The answer is null for a
   * document that is not open. To refuse, {@code work} throws a {@link ResponseErrorException}.
   */
  <T> CompletableFuture<T> answer(TextDocumentIdentifier id, Function<Query, @Nullable T> work) {
    Optional<Document> asked =
        sources.document(ProtocolErrors.required(id, "textDocument").getUri());
    return answer(
        view -> {
          if (asked.isEmpty()) {
            return null;
          } else if (!view.sources().documents().contains(asked.get())) {
            throw ProtocolErrors.of(ResponseErrorCode.ContentModified, "the document has changed");
          }
          return work.apply(new Query(asked.get(), view));
        });
  }

  /**
   * Answers a request on another thread. If an edit cancels the work, it restarts on the new text.
   */
  <T> CompletableFuture<T> answer(Function<Analyses.View, @Nullable T> work) {
    Sources asked = sources;
    CompletableFuture<T> answer = new CompletableFuture<>();
    synchronized (this) {
      unanswered.add(answer);
    }
    threads.execute(
        () -> {
          for (Sources now = asked; !answer.isDone(); now = sources) {
            attempt(now, work, answer);
          }
          forgetAnswered();
        });
    return answer;
  }

  private <T> void attempt(
      Sources seen, Function<Analyses.View, @Nullable T> work, CompletableFuture<T> answer) {
    try {
      Cancellation.during(
          () -> answer.isDone() || isOutdated(seen),
          () -> answer.complete(work.apply(analyses.at(seen))));
    } catch (RuntimeException | Error failure) {
      if (!(failure instanceof CancellationException && isOutdated(seen)) || isClosed) {
        answer.completeExceptionally(failure);
      }
    }
  }

  private synchronized void forgetAnswered() {
    unanswered.removeIf(CompletableFuture::isDone);
    notifyAll();
  }

  private boolean isOutdated(Sources seen) {
    return isClosed || !seen.equals(sources);
  }

  private void keepPublishing() {
    Duration backoff = Duration.ZERO;
    while (!isClosed) {
      waitUntil(() -> isOutdated(published), DISK_CHECK.plus(backoff));
      Sources seen = sources;
      long start = System.nanoTime();
      try {
        Cancellation.during(() -> isOutdated(seen), () -> publish(seen));
      } catch (CancellationException superseded) {
        continue;
      } catch (RuntimeException | Error failure) {
        log.error(failure);
      }
      backoff =
          Duration.ofNanos(
              seen.equals(published) ? BACKOFF_FACTOR * (System.nanoTime() - start) : 0);
      synchronized (this) {
        published = seen;
        notifyAll();
      }
    }
  }

  private Analyses.View publish(Sources seen) {
    Analyses.View view = analyses.at(seen);
    publisher.publish(view);
    if (!seen.equals(published)) {
      view.releaseOthers();
    }
    return view;
  }

  /** Waits until every request is answered and all diagnostics are sent, or the time is up. */
  void awaitIdle(Duration most) {
    waitUntil(() -> unanswered.isEmpty() && published.equals(sources), most);
  }

  private synchronized void waitUntil(BooleanSupplier condition, Duration most) {
    long end = System.nanoTime() + most.toNanos();
    try {
      while (!condition.getAsBoolean() && !isClosed && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException interruption) {
      close();
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    unanswered.forEach(answer -> answer.cancel(false));
    threads.shutdown();
    notifyAll();
  }
}
