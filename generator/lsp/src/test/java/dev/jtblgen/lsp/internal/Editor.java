package dev.jtblgen.lsp.internal;

import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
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
  private int version;

  public Editor(Path folder) {
    this(folder, new ClientCapabilities());
  }

  public Editor(Path folder, ClientCapabilities capabilities) {
    this.folder = folder;
    this.session = new Session(new Library(folder.resolve(".cache")), new Workspace());
    this.service = new DocumentService(session, capabilities);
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

  /** The text as the server has it. */
  public String text(String name) {
    return ask(name, query -> query.document().text());
  }

  /** Runs a request about an open file. */
  public <T> T ask(String name, Function<Query, T> request) {
    return session.answer(id(name), request).join();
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
