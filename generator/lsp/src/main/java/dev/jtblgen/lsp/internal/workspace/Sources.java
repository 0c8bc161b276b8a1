package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.text.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The open documents at one moment, laid over the files on disk. Immutable. */
public final class Sources {
  private final Library library;

  /** By URI. The one that changed last comes last. */
  private final Map<String, Document> documents;

  private final Map<String, SourceFile> byName = new HashMap<>();

  public Sources(Library library) {
    this(library, Map.of());
  }

  private Sources(Library library, Map<String, Document> documents) {
    this.library = library;
    this.documents = documents;
    documents.values().forEach(document -> byName.put(document.name(), document.source()));
  }

  public Library library() {
    return library;
  }

  /** These sources with a document opened or changed. */
  public Sources with(String uri, int version, String text) {
    Map<String, Document> changed = new LinkedHashMap<>(documents);
    changed.remove(uri);
    changed.put(uri, new Document(uri, version, sourceOf(uri, text)));
    return new Sources(library, changed);
  }

  private SourceFile sourceOf(String uri, String text) {
    SourceFile sent = SourceFile.of(uri, text);
    return FileNames.pathOf(uri)
        .map(
            path ->
                library
                    .original(path)
                    .filter(sent::hasSameText)
                    .orElseGet(() -> sent.placedAt(path, FileNames.nameOf(path))))
        .orElse(sent);
  }

  public Sources without(String uri) {
    Map<String, Document> changed = new LinkedHashMap<>(documents);
    changed.remove(uri);
    return new Sources(library, changed);
  }

  /** A new snapshot with the same documents, so that the files on disk are checked again. */
  public Sources refreshed() {
    return new Sources(library, documents);
  }

  /** These sources with other text in some files, which are given by name. */
  public Sources replacing(Map<String, byte[]> texts) {
    Sources changed = new Sources(library, documents);

    texts.forEach((name, text) -> changed.byName.put(name, SourceFile.of(name, text)));
    return changed;
  }

  /** The open documents, the one that changed last first. */
  public List<Document> documents() {
    List<Document> all = new ArrayList<>(documents.values());
    Collections.reverse(all);
    return all;
  }

  public Optional<Document> document(String uri) {
    return Optional.ofNullable(documents.get(uri));
  }

  /** The document that shows a file, if it is open. */
  public Optional<Document> documentOf(SourceFile file) {
    return documents().stream().filter(open -> open.name().equals(file.name())).findFirst();
  }

  /** The text of an untitled buffer or a bundled file. */
  public Optional<SourceFile> find(String name) {
    return Optional.ofNullable(byName.get(name)).or(() -> library.find(name));
  }

  /** The text of a file that is open. */
  Optional<SourceFile> unsaved(Path path) {
    return Optional.ofNullable(byName.get(FileNames.nameOf(path)));
  }

  boolean exists(Path path) {
    return Files.isRegularFile(path) || unsaved(path).isPresent();
  }

  /** The text of a file: the editor's if it is open, and otherwise the disk's. */
  public Optional<SourceFile> find(Path path) throws IOException {
    String name = FileNames.nameOf(path);
    SourceFile open = byName.get(name);
    if (open != null) {
      return Optional.of(open.placedAt(path, name));
    } else if (Files.isRegularFile(path)) {
      return Optional.of(SourceFile.read(path).placedAt(path, name));
    } else if (Files.exists(path) && !Files.isDirectory(path)) {
      // A pipe may never end, and /dev/stdin carries the protocol.
      throw new IOException("an editor reads only plain files");
    }
    return Optional.empty();
  }
}
