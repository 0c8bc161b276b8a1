package dev.jtblgen.lsp.internal.rename;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Locator;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The places at which one word is replaced by another. */
final class Edits {
  final String from;
  final String to;
  private final Locator locator;

  /** By the file's name, and then by offset. */
  private final Map<String, NavigableMap<Integer, Span>> spans = new TreeMap<>();

  Edits(String from, String to, Locator locator) {
    this.from = from;
    this.to = to;
    this.locator = locator;
  }

  Edits copy() {
    Edits copy = new Edits(from, to, locator);
    spans.forEach((file, inFile) -> copy.spans.put(file, new TreeMap<>(inFile)));
    return copy;
  }

  static Refusal bundled(String name, Span place) {
    return new Refusal(
        name, "it stands in the bundled library, which is read-only, at " + Refusal.placeOf(place));
  }

  /** Replaces the word that starts at this offset. */
  void add(SourceFile file, int start) {
    Span span = new Span(file, start, start + from.length());
    if (!spans.containsKey(file.name())) {
      if (locator.isBundled(file)) {
        throw bundled(from, span);
      } else if (file.path().filter(it -> Files.exists(it) && !Files.isWritable(it)).isPresent()) {
        throw new Refusal(from, "it stands in a read-only file, at " + Refusal.placeOf(span));
      }
    }
    spans.computeIfAbsent(file.name(), name -> new TreeMap<>()).putIfAbsent(start, span);
  }

  /** Whether an edit starts in this span. */
  boolean anyStartsIn(Span span) {
    NavigableMap<Integer, Span> inFile = spans.get(span.file().name());
    return inFile != null && !inFile.subMap(span.start(), span.end()).isEmpty();
  }

  int count() {
    return spans.values().stream().mapToInt(Map::size).sum();
  }

  List<SourceFile> files() {
    return spans.values().stream().map(Edits::fileOf).toList();
  }

  private static SourceFile fileOf(NavigableMap<Integer, Span> spans) {
    return spans.firstEntry().getValue().file();
  }

  /** The new bytes of each file that changes, by its name. */
  Map<String, byte[]> texts() {
    Map<String, byte[]> texts = new LinkedHashMap<>();
    spans.forEach((name, inFile) -> texts.put(name, apply(inFile)));
    return texts;
  }

  private byte[] apply(NavigableMap<Integer, Span> inFile) {
    byte[] old = fileOf(inFile).bytes();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    int done = 0;
    for (Span span : inFile.values()) {
      if (span.start() < done) {
        throw new Refusal(from, "its uses overlap at " + Refusal.placeOf(span));
      }
      text.write(old, done, span.start() - done);
      text.writeBytes(to.getBytes(US_ASCII));
      done = span.end();
    }
    text.write(old, done, old.length - done);
    return text.toByteArray();
  }

  /** With versions, an editor refuses the edits if the user has typed in the meantime. */
  WorkspaceEdit forEditor(boolean withVersions) {
    Map<String, List<TextEdit>> plain = new LinkedHashMap<>();
    List<Either<TextDocumentEdit, ResourceOperation>> versioned = new ArrayList<>();
    for (NavigableMap<Integer, Span> inFile : spans.values()) {
      SourceFile file = fileOf(inFile);
      List<TextEdit> edits =
          inFile.values().stream()
              .map(span -> new Span(file, span.start(), span.end()))
              .map(span -> new TextEdit(locator.rangeOf(span), to))
              .toList();
      String uri = locator.uriOf(file);
      plain.put(uri, edits);
      versioned.add(
          Either.forLeft(
              new TextDocumentEdit(
                  new VersionedTextDocumentIdentifier(uri, locator.versionOf(file)), edits)));
    }
    return withVersions ? new WorkspaceEdit(versioned) : new WorkspaceEdit(plain);
  }
}
