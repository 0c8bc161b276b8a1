package dev.jtblgen.lsp.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.services.LanguageClient;

/**
 * Asks the editor to fetch colours and hints again. Requests for them do not wait for the current
 * analysis, so the editor may be showing answers from an older analysis.
 */
final class Refresher implements Runnable {
  private final List<Supplier<CompletableFuture<Void>>> requests = new ArrayList<>();
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

  Refresher(LanguageClient editor, ClientCapabilities capabilities) {
    Optional<WorkspaceClientCapabilities> workspace =
        Optional.ofNullable(capabilities.getWorkspace());
    if (workspace
        .map(it -> it.getSemanticTokens())
        .map(it -> it.getRefreshSupport())
        .orElse(false)) {
      requests.add(editor::refreshSemanticTokens);
    }
    if (workspace.map(it -> it.getInlayHint()).map(it -> it.getRefreshSupport()).orElse(false)) {
      requests.add(editor::refreshInlayHints);
    }
  }

  /** Sends nothing while the last request is unanswered, since some editors never answer. */
  @Override
  public void run() {
    if (last.isDone()) {
      requests.forEach(request -> last = request.get());
    }
  }
}
