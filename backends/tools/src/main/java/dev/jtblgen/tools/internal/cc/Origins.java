package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Maps a place in preprocessed or compiled text back to the user's own files. */
record Origins(SourceFile source) {
  private static final Pattern MARKER = Pattern.compile("# (\\d{1,9}) \"(.*)\"[ \\d]*");
  private static final Pattern LOCATION =
      Pattern.compile("\\s*\\.loc\\s+(\\d+) ([1-9]\\d{0,8}) ?(\\d{0,9}).*");

  Optional<Span> of(DebugLocation location) {
    String file = new String(location.file().getBytes(ISO_8859_1), UTF_8);
    return place(file, (int) location.line(), (int) location.column());
  }

  /**
   * Moves a diagnostic from the preprocessor's output to the source, by the output's line markers.
   */
  Diagnostic ofPreprocessed(Diagnostic diagnostic, SourceFile text) {
    Span span = diagnostic.span().orElseThrow();
    Diagnostic moved =
        diagnostic.isError()
            ? Diagnostic.error(diagnostic.tag(), ofPreprocessed(span, text), diagnostic.message())
            : Diagnostic.warning(
                diagnostic.tag(), ofPreprocessed(span, text), diagnostic.message());
    for (var note : diagnostic.notes()) {
      moved = moved.withNote(ofPreprocessed(note.span().orElse(span), text), note.message());
    }
    return moved;
  }

  private Span ofPreprocessed(Span span, SourceFile text) {
    for (int line = span.line() - 1; line > 0 && span.file().equals(text); line--) {
      Matcher marker = MARKER.matcher(text.line(line).text().stripTrailing());
      if (marker.matches()) {
        int number = Integer.parseInt(marker.group(1)) + span.line() - line - 1;
        String rest = text.text(span.start(), text.line(span.line()).end());
        return place(marker.group(2).replace("\\\\", "\\"), number, 0)
            .map(whole -> within(whole, span.text(), rest))
            .orElse(span);
      }
    }
    return span;
  }

  /** The preprocessor changes spaces and replaces macros, so a column does not carry over. */
  private static Span within(Span line, String part, String rest) {
    String text = new String(line.text().getBytes(UTF_8), ISO_8859_1);
    int at = text.contains(rest.strip()) ? text.indexOf(rest.strip()) : text.indexOf(part);
    int start = line.start() + (at < 0 ? text.length() - text.stripLeading().length() : at);
    return new Span(
        line.file(), start, at < 0 ? line.end() : Math.min(line.end(), start + part.length()));
  }

  /**
   * Finds the source of an offset in the compiler's output, by the last {@code .loc} before the
   * offset.
   */
  Optional<Span> ofCompiled(SourceFile text, int offset) {
    for (int line = text.lineOf(offset); line > 0; line--) {
      Matcher location = LOCATION.matcher(text.line(line).text().stripTrailing());
      if (location.matches()) {
        Matcher file =
            Pattern.compile("\\.file\\s+" + location.group(1) + " (?:\"([^\"]*)\" )?\"([^\"]*)\"")
                .matcher(text.text(0, text.length()));
        return file.find()
            ? place(
                DebugLocation.pathOf(file.group(1) == null ? "" : file.group(1), file.group(2)),
                Integer.parseInt(location.group(2)),
                Integer.parseInt("0" + location.group(3)))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Column 0 stands for the whole line. */
  private Optional<Span> place(String name, int line, int column) {
    return open(name)
        .filter(file -> line > 0 && line <= file.lineOf(file.length()))
        .map(
            file -> {
              Span whole = file.line(line);
              int start = Math.min(whole.start() + column - 1, whole.end());
              return column == 0 ? whole : new Span(file, start, start);
            });
  }

  private Optional<SourceFile> open(String name) {
    if (name.endsWith("<stdin>")) {
      return Optional.of(source);
    }
    try {
      Path here = Path.of("").toAbsolutePath();
      Path path = here.resolve(name).normalize();
      return Optional.of(
          source.path().map(it -> here.resolve(it).normalize()).equals(Optional.of(path))
              ? source
              : SourceFile.read(path.startsWith(here) ? here.relativize(path) : path));
    } catch (IOException | InvalidPathException missing) {
      // A #line may name any file.
      return Optional.empty();
    }
  }
}
