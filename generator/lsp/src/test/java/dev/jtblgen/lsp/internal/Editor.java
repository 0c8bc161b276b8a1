package dev.jtblgen.lsp.internal;

import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.report.Publisher;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Settings;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/**
 * An editor on a folder, which calls the server in this JVM. A {@code ^} in a document's text is
 * left out, and marks a place.
 */
public final class Editor implements AutoCloseable {
  private final Path folder;
  private final Session session;
  private final DocumentService service;
  private final Map<String, List<Position>> marks = new HashMap<>();
  private final List<PublishDiagnosticsParams> published = new CopyOnWriteArrayList<>();
  private int version;

  public Editor(Path folder) {
    this(folder, new ClientCapabilities());
  }

  public Editor(Path folder, ClientCapabilities capabilities) {
    this(folder, capabilities, workspaceAt(folder, Settings.NONE));
  }

  public Editor(Path folder, Workspace workspace) {
    this(folder, new ClientCapabilities(), workspace);
  }

  private Editor(Path folder, ClientCapabilities capabilities, Workspace workspace) {
    this.folder = folder;
    this.session =
        new Session(
            new Library(folder.resolve(".cache")),
            workspace,
            new Publisher(published::add, () -> {}, Throwable::printStackTrace),
            new Log(System.err, Log.Level.ERROR));
    this.service = new DocumentService(session, capabilities);
  }

  public static Workspace workspaceAt(Path folder, Settings settings) {
    Workspace workspace = new Workspace(settings);
    workspace.addFolder(folder);
    return workspace;
  }

  /** Every list of diagnostics so far, once the server has nothing more to do. */
  public List<PublishDiagnosticsParams> published() {
    session.awaitIdle(Duration.ofMinutes(5));
    return List.copyOf(published);
  }

  /** What the editor shows in a file, which must have had a list. */
  public List<Diagnostic> diagnostics(String name) {
    return published().stream()
        .filter(list -> list.getUri().equals(uri(name)))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .getDiagnostics();
  }

  public Editor close(String name) {
    service.didClose(new DidCloseTextDocumentParams(id(name)));
    return this;
  }

  /** Takes requests, such as {@code service().hover(...).join()}. */
  public TextDocumentService service() {
    return service;
  }

  public String uri(String name) {
    return FileNames.uriOf(folder.resolve(name));
  }

  public TextDocumentIdentifier id(String name) {
    return new TextDocumentIdentifier(uri(name));
  }

  /** The place of a file's first mark. */
  public Position mark(String name) {
    return marks(name).get(0);
  }

  public List<Position> marks(String name) {
    return marks.get(name);
  }

  /** Writes a file, and does not open it. */
  public Editor write(String name, String marked) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), unmark(name, marked));
      return this;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Opens a file with this text, which need not be on disk. */
  public Editor open(String name, String marked) {
    return openUri(uri(name), unmark(name, marked));
  }

  /** Opens a file as it is on disk. */
  public Editor open(String name) {
    try {
      return openUri(uri(name), Files.readString(folder.resolve(name)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public Editor openUri(String uri, String text) {
    service.didOpen(
        new DidOpenTextDocumentParams(new TextDocumentItem(uri, "tablegen", ++version, text)));
    return this;
  }

  /** Replaces the text of an open file, and does not save it. */
  public Editor change(String name, String marked) {
    return change(name, new TextDocumentContentChangeEvent(unmark(name, marked)));
  }

  public Editor change(String name, TextDocumentContentChangeEvent... changes) {
    service.didChange(
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(uri(name), ++version), List.of(changes)));
    return this;
  }

  /** Makes edits that are in the order of the text. */
  public Editor apply(String name, List<? extends TextEdit> edits) {
    List<TextDocumentContentChangeEvent> changes = new ArrayList<>();
    edits.forEach(
        edit ->
            changes.add(0, new TextDocumentContentChangeEvent(edit.getRange(), edit.getNewText())));
    return change(name, changes.toArray(TextDocumentContentChangeEvent[]::new));
  }

  /** Starts a request about an open file. */
  public <T> CompletableFuture<T> start(String name, Function<Query, T> request) {
    return session.answer(id(name), request);
  }

  /** The text as the server has it. */
  public String text(String name) {
    return ask(name, query -> query.document().text());
  }

  /** Runs a request about an open file. */
  public <T> T ask(String name, Function<Query, T> request) {
    return start(name, request).join();
  }

  /** Runs a request about the workspace. */
  public <T> T askWorkspace(Function<Analyses.View, T> request) {
    return session.answer(request).join();
  }

  private String unmark(String name, String marked) {
    List<Position> places = new ArrayList<>();
    String[] lines = marked.split("\r\n|\r|\n", -1);
    for (int line = 0; line < lines.length; line++) {
      for (String rest = lines[line]; rest.contains("^"); rest = rest.replaceFirst("\\^", "")) {
        places.add(new Position(line, rest.indexOf('^')));
      }
    }
    marks.put(name, places);
    return marked.replace("^", "");
  }

  @Override
  public void close() {
    session.close();
  }
}
