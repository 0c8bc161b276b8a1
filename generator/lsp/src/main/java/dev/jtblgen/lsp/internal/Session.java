package dev.jtblgen.lsp.internal;

import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/** The open documents, and the threads that answer requests about them. */
final class Session implements AutoCloseable {
  private final Analyses analyses;
  private final ExecutorService threads = Executors.newCachedThreadPool(Session::daemon);
  private volatile Sources sources;

  Session(Library library, Workspace workspace) {
    this.sources = new Sources(library);
    this.analyses = new Analyses(workspace);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = DeepStack.thread(work);
    thread.setDaemon(true);
    return thread;
  }

  /** Only the thread that reads the messages may call this. */
  void change(UnaryOperator<Sources> change) {
    sources = change.apply(sources);
  }

  /**
   * Answers a request on another thread, from the text as it is now. The answer is null for a
   * document that is not open. To refuse, {@code work} throws a {@link ResponseErrorException}.
   */
  <T> CompletableFuture<T> answer(TextDocumentIdentifier id, Function<Query, @Nullable T> work) {
    Sources now = sources;
    return CompletableFuture.supplyAsync(
        () ->
            now.document(id.getUri())
                .map(document -> work.apply(new Query(document, now, analyses)))
                .orElse(null),
        threads);
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
