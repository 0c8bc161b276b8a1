package dev.jtblgen.lsp.internal;

import static java.util.Objects.requireNonNullElse;

import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/**
 * Takes the messages about the server and the workspace, and passes on those about a document
 * between {@code initialize} and {@code shutdown}. Only the thread that reads the input calls it.
 */
final class Lifecycle implements Endpoint {
  /** How long an exit waits for the work that was asked for before it. */
  private static final Duration LAST_WORK = Duration.ofSeconds(3);

  private static final Duration SCRIPTED_WORK = Duration.ofMinutes(10);
  private static final String ABOUT_A_DOCUMENT = "textDocument/";

  private final Session session;
  private final Workspace workspace;
  private final Log log;
  private @Nullable Endpoint documents;
  private boolean isShutDown;
  private boolean hasExited;

  Lifecycle(Session session, Workspace workspace, Log log) {
    this.session = session;
    this.workspace = workspace;
    this.log = log;
  }

  @Override
  public CompletableFuture<?> request(String method, @Nullable Object params) {
    log.add(Log.Level.INFO, method);
    if (isShutDown) {
      throw Refusals.of(ResponseErrorCode.InvalidRequest, "the server is shut down");
    } else if (method.equals("initialize")) {
      return CompletableFuture.completedFuture(initialize((InitializeParams) required(params)));
    } else if (documents == null) {
      throw Refusals.of(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    } else if (method.equals("shutdown")) {
      finish();
      isShutDown = true;
      return CompletableFuture.completedFuture(null);
    } else if (ServiceEndpoints.getSupportedMethods(TextDocumentService.class)
        .containsKey(method)) {
      return documents.request(method, required(params));
    }
    throw Refusals.of(ResponseErrorCode.MethodNotFound, "'" + method + "' is not supported");
  }

  private static Object required(@Nullable Object params) {
    if (params == null) {
      throw Refusals.of(ResponseErrorCode.InvalidParams, "the request has no params");
    }
    return params;
  }

  @SuppressWarnings("deprecation") // Older editors name their folder only so.
  private InitializeResult initialize(InitializeParams params) {
    if (documents != null) {
      throw Refusals.of(ResponseErrorCode.InvalidRequest, "the server is already initialized");
    }
    if (params.getWorkspaceFolders() != null) {
      pathsOf(params.getWorkspaceFolders()).forEach(workspace::addFolder);
    }
    Optional.ofNullable(params.getRootUri())
        .flatMap(FileNames::pathOf)
        .ifPresent(workspace::addFolder);
    DocumentService service =
        new DocumentService(
            session, requireNonNullElse(params.getCapabilities(), new ClientCapabilities()));
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities capabilities = service.capabilities();
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    documents = ServiceEndpoints.toEndpoint(service);
    String version = Lifecycle.class.getPackage().getImplementationVersion();
    return new InitializeResult(capabilities, new ServerInfo("jtblgen", version));
  }

  @Override
  public void notify(String method, @Nullable Object params) {
    log.add(Log.Level.INFO, method);
    hasExited |= method.equals("exit");
    if (documents == null || isShutDown || params == null) {
      return;
    }
    if (params instanceof DidChangeWorkspaceFoldersParams folders) {
      pathsOf(folders.getEvent().getRemoved()).forEach(workspace::removeFolder);
      pathsOf(folders.getEvent().getAdded()).forEach(workspace::addFolder);
      session.changeFiles(Sources::again);
    } else if (params instanceof DidChangeWatchedFilesParams) {
      session.changeFiles(Sources::again);
    } else if (method.startsWith(ABOUT_A_DOCUMENT)) {
      documents.notify(method, params);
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

  void settle() {
    session.settle(SCRIPTED_WORK);
  }

  void finish() {
    session.settle(LAST_WORK);
    session.close();
  }
}
