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
 * Takes the messages about the server and the workspace, and passes on those about a document
 * between {@code initialize} and {@code shutdown}. Only the thread that reads the input calls it.
 */
final class Lifecycle implements Endpoint {
  /** How long an exit waits for the work that was asked for before it. */
  private static final Duration LAST_WORK = Duration.ofSeconds(3);

  private static final Set<String> ABOUT_DOCUMENTS =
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
      throw Refusals.of(ResponseErrorCode.InvalidRequest, "the server is shut down");
    } else if (method.equals("initialize")) {
      return CompletableFuture.completedFuture(
          initialize((InitializeParams) Refusals.required(params, "params")));
    } else if (running == null) {
      throw Refusals.of(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    } else if (method.equals("shutdown")) {
      finish();
      isShutDown = true;
      return CompletableFuture.completedFuture(null);
    } else if (method.equals("workspace/symbol")) {
      WorkspaceSymbolParams search = (WorkspaceSymbolParams) Refusals.required(params, "params");
      String letters = Refusals.required(search.getQuery(), "query");
      return running.session().answer(view -> SymbolSearch.find(letters, view));
    } else if (ABOUT_DOCUMENTS.contains(method)) {
      requireParts(params);
      return running.documents().request(method, Refusals.required(params, "params"));
    }
    throw Refusals.of(ResponseErrorCode.MethodNotFound, "'" + method + "' is not supported");
  }

  /** Refuses a request about a document if it lacks a part that its answer needs. */
  private static void requireParts(@Nullable Object params) {
    if (params instanceof TextDocumentPositionParams place) {
      Refusals.required(place.getPosition(), "position");
    }
    if (params instanceof RenameParams rename) {
      Refusals.required(rename.getNewName(), "newName");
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
    Range range = Refusals.required(given, "range");
    Refusals.required(range.getStart(), "start of its range");
    Refusals.required(range.getEnd(), "end of its range");
  }

  @SuppressWarnings("deprecation") // Older editors name their folder only by rootUri.
  private InitializeResult initialize(InitializeParams params) {
    if (running != null) {
      throw Refusals.of(ResponseErrorCode.InvalidRequest, "the server is already initialized");
    }
    pathsOf(requireNonNullElse(params.getWorkspaceFolders(), List.of()))
        .forEach(workspace::addFolder);
    Optional.ofNullable(params.getRootUri())
        .flatMap(FileNames::pathOf)
        .ifPresent(workspace::addFolder);
    ClientCapabilities can = requireNonNullElse(params.getCapabilities(), new ClientCapabilities());
    LanguageClient client = editor.get();
    Publisher publisher =
        new Publisher(client::publishDiagnostics, new Refresher(client, can), log::error);
    Session session = new Session(library, workspace, publisher, log);
    DocumentService documents = new DocumentService(session, can);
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
      running.session().changeFiles(Sources::again);
    } else if (params instanceof DidChangeWatchedFilesParams) {
      running.session().changeFiles(Sources::again);
    } else if (ABOUT_DOCUMENTS.contains(method)) {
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
  void settle(Duration most) {
    if (running != null) {
      running.session().settle(most);
    }
  }

  void finish() {
    settle(LAST_WORK);
    if (running != null) {
      running.session().close();
    }
  }
}
