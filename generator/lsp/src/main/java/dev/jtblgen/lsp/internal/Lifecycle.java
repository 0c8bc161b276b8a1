package dev.jtblgen.lsp.internal;

import static java.util.Objects.requireNonNullElse;

import dev.jtblgen.lsp.internal.navigate.SymbolSearch;
import dev.jtblgen.lsp.internal.report.Publisher;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/**
 * Handles the messages about the server and the workspace. Between {@code initialize} and {@code
 * shutdown}, it passes the messages about a document to {@link DocumentService}. Only the thread
 * that reads the input calls this class.
 */
final class Lifecycle implements Endpoint {
  /** How long an exit waits for the work that was asked for before it. */
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(3);

  private static final Set<String> DOCUMENT_METHODS =
      Set.copyOf(ServiceEndpoints.getSupportedMethods(TextDocumentService.class).keySet());

  private record Running(Session session, Endpoint documents) {}

  private final Library library;
  private final Workspace workspace;
  private final Supplier<LanguageClient> editor;
  private final Log log;
  private @Nullable Running running;
  private boolean isShutDown;
  private boolean hasExited;

  Lifecycle(Library library, Workspace workspace, Supplier<LanguageClient> editor, Log log) {
    this.library = library;
    this.workspace = workspace;
    this.editor = editor;
    this.log = log;
  }

  @Override
  public CompletableFuture<?> request(String method, @Nullable Object params) {
    log.add(Log.Level.INFO, method);
    if (isShutDown) {
      throw ProtocolErrors.of(ResponseErrorCode.InvalidRequest, "the server is shut down");
    } else if (method.equals("initialize")) {
      return CompletableFuture.completedFuture(
          initialize((InitializeParams) ProtocolErrors.required(params, "params")));
    } else if (running == null) {
      throw ProtocolErrors.of(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    } else if (method.equals("shutdown")) {
      finish();
      isShutDown = true;
      return CompletableFuture.completedFuture(null);
    } else if (method.equals("workspace/symbol")) {
      WorkspaceSymbolParams search =
          (WorkspaceSymbolParams) ProtocolErrors.required(params, "params");
      String letters = ProtocolErrors.required(search.getQuery(), "query");
      return running.session().answer(view -> SymbolSearch.find(letters, view));
    } else if (DOCUMENT_METHODS.contains(method)) {
      requireParts(params);
      return running.documents().request(method, ProtocolErrors.required(params, "params"));
    }
    throw ProtocolErrors.of(ResponseErrorCode.MethodNotFound, "'" + method + "' is not supported");
  }

  /** Refuses a request about a document if it lacks a part that its answer needs. */
  private static void requireParts(@Nullable Object params) {
    if (params instanceof TextDocumentPositionParams place) {
      ProtocolErrors.required(place.getPosition(), "position");
    }
    if (params instanceof RenameParams rename) {
      ProtocolErrors.required(rename.getNewName(), "newName");
    } else if (params instanceof CodeActionParams action) {
      requireEnds(action.getRange());
    } else if (params instanceof DocumentRangeFormattingParams formatting) {
      requireEnds(formatting.getRange());
    } else if (params instanceof InlayHintParams hints) {
      requireEnds(hints.getRange());
    } else if (params instanceof SemanticTokensRangeParams tokens) {
      requireEnds(tokens.getRange());
    }
  }

  private static void requireEnds(@Nullable Range given) {
    Range range = ProtocolErrors.required(given, "range");
    ProtocolErrors.required(range.getStart(), "start of its range");
    ProtocolErrors.required(range.getEnd(), "end of its range");
  }

  @SuppressWarnings("deprecation") // Older editors name their folder only by rootUri.
  private InitializeResult initialize(InitializeParams params) {
    if (running != null) {
      throw ProtocolErrors.of(
          ResponseErrorCode.InvalidRequest, "the server is already initialized");
    }
    pathsOf(requireNonNullElse(params.getWorkspaceFolders(), List.of()))
        .forEach(workspace::addFolder);
    Optional.ofNullable(params.getRootUri())
        .flatMap(FileNames::pathOf)
        .ifPresent(workspace::addFolder);
    ClientCapabilities editorCapabilities =
        requireNonNullElse(params.getCapabilities(), new ClientCapabilities());
    LanguageClient client = editor.get();
    Publisher publisher =
        new Publisher(
            client::publishDiagnostics, new Refresher(client, editorCapabilities), log::error);
    Session session = new Session(library, workspace, publisher, log);
    DocumentService documents = new DocumentService(session, editorCapabilities);
    running = new Running(session, ServiceEndpoints.toEndpoint(documents));

    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities capabilities = documents.capabilities();
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    capabilities.setWorkspaceSymbolProvider(true);
    String version = Lifecycle.class.getPackage().getImplementationVersion();
    return new InitializeResult(capabilities, new ServerInfo("jtblgen", version));
  }

  @Override
  public void notify(String method, @Nullable Object params) {
    log.add(Log.Level.INFO, method);
    hasExited |= method.equals("exit");
    if (running == null || isShutDown || params == null) {
      return;
    }
    if (params instanceof DidChangeWorkspaceFoldersParams folders) {
      pathsOf(folders.getEvent().getRemoved()).forEach(workspace::removeFolder);
      pathsOf(folders.getEvent().getAdded()).forEach(workspace::addFolder);
      running.session().changeFiles(Sources::refreshed);
    } else if (params instanceof DidChangeWatchedFilesParams) {
      running.session().changeFiles(Sources::refreshed);
    } else if (DOCUMENT_METHODS.contains(method)) {
      try {
        running.documents().notify(method, params);
      } catch (RuntimeException incomplete) {
        log.add(Log.Level.ERROR, "ignored a " + method + ": " + incomplete);
      }
    }
  }

  private static List<Path> pathsOf(List<WorkspaceFolder> folders) {
    return folders.stream().flatMap(folder -> FileNames.pathOf(folder.getUri()).stream()).toList();
  }

  boolean hasExited() {
    return hasExited;
  }

  int exitStatus() {
    return isShutDown ? 0 : 1;
  }

  /** Waits for the work that was asked for so far. */
  void awaitIdle(Duration most) {
    if (running != null) {
      running.session().awaitIdle(most);
    }
  }

  void finish() {
    awaitIdle(EXIT_TIMEOUT);
    if (running != null) {
      running.session().close();
    }
  }
}
