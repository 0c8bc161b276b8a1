package dev.jtblgen.lsp.internal.hover;

import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.text.Markdown;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** The text of a hover, as Markdown or plain. Each part is cut to a bounded size. */
final class Page {
  /** Some text, and then a piece of source, which may be empty. */
  record Item(String text, String source) {}

  private static final int LONGEST_PARAGRAPH = 1500;
  private static final int LONGEST_LINE = 240;
  private static final int LONGEST_BLOCK = 6000;
  private static final int MOST_ITEMS = 12;

  private final boolean isMarkdown;
  private final StringJoiner parts = new StringJoiner("\n\n");

  Page(boolean isMarkdown) {
    this.isMarkdown = isMarkdown;
  }

  void paragraph(String text) {
    if (!text.isBlank()) {
      parts.add(text(cut(text, LONGEST_PARAGRAPH)));
    }
  }

  /** A block of TableGen. */
  void source(String lines) {
    block("tablegen", lines);
  }

  void block(String language, String lines) {
    StringJoiner shown = new StringJoiner("\n");
    for (String line : cut(lines, LONGEST_BLOCK).lines().toList()) {
      shown.add(Markdown.oneLine(cut(line, LONGEST_LINE)));
    }
    parts.add(isMarkdown ? Markdown.block(language, shown.toString()) : shown.toString());
  }

  void line(Item item) {
    parts.add(item(item));
  }

  void list(String heading, List<Item> items) {
    if (items.isEmpty()) {
      return;
    }
    StringJoiner lines = new StringJoiner("\n- ").add(text(heading));
    items.stream().limit(MOST_ITEMS).forEach(item -> lines.add(item(item)));
    if (items.size() > MOST_ITEMS) {
      lines.add("and " + (items.size() - MOST_ITEMS) + " more");
    }
    parts.add(lines.toString());
  }

  private String item(Item item) {
    String source = cut(item.source().strip(), LONGEST_LINE).replaceAll("\\s+", " ");
    String text = text(cut(item.text(), LONGEST_LINE));
    return source.isEmpty()
        ? text
        : text + " " + (isMarkdown ? Markdown.code(source) : Markdown.oneLine(source));
  }

  private String text(String text) {
    return isMarkdown ? Markdown.text(text) : Markdown.oneLine(text);
  }

  /** The file's own name and the line, as in {@code Toy.td:12}. */
  static String placeOf(Span span) {
    String file = span.file().name().replace('\\', '/');
    return file.substring(file.lastIndexOf('/') + 1) + ":" + span.line();
  }

  private static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(length + 1, -1)) + "...";
  }

  MarkupContent content() {
    return new MarkupContent(
        isMarkdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, parts.toString());
  }
}
