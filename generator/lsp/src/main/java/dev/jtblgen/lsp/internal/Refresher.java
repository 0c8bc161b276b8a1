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
 * Asks the editor to fetch colours and hints again. Those requests do not wait for an analysis, so
 * their answers may have come from an older one.
 */
final class Refresher implements Runnable {
  private final List<Supplier<CompletableFuture<Void>>> requests = new ArrayList<>();
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

  Refresher(LanguageClient editor, ClientCapabilities capabilities) {
    Optional<WorkspaceClientCapabilities> can = Optional.ofNullable(capabilities.getWorkspace());
    if (can.map(it -> it.getSemanticTokens()).map(it -> it.getRefreshSupport()).orElse(false)) {
      requests.add(editor::refreshSemanticTokens);
    }
    if (can.map(it -> it.getInlayHint()).map(it -> it.getRefreshSupport()).orElse(false)) {
      requests.add(editor::refreshInlayHints);
    }
  }

  /** Requests must not pile up before an editor that never answers. */
  @Override
  public void run() {
    if (last.isDone()) {
      requests.forEach(request -> last = request.get());
    }
  }
}
