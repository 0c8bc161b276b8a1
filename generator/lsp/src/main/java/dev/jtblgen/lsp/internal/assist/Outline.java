package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.assist.names.Symbol;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import dev.jtblgen.lsp.internal.text.Document;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * The declarations of a file, as a tree. An outer {@code let} or an {@code if} has no entry, since
 * nobody looks for a def under the flags that it shares with its neighbours.
 */
record Outline(Document document) {
  private static final int LONGEST_DETAIL = 80;

  List<Either<SymbolInformation, DocumentSymbol>> of(Node file, ClientSupport client) {
    List<DocumentSymbol> tree = entriesIn(file);
    List<Either<SymbolInformation, DocumentSymbol>> answer = new ArrayList<>();
    if (client.symbolTree()) {
      tree.forEach(entry -> answer.add(Either.forRight(entry)));
    } else {
      flatten(tree, null, answer);
    }
    return answer;
  }

  private List<DocumentSymbol> entriesIn(Node outer) {
    List<DocumentSymbol> entries = new ArrayList<>();
    for (Node node : outer.children()) {
      SymbolKind icon = iconOf(node, outer);
      String name = nameOf(node);
      if (icon == null || name.isBlank()) {
        entries.addAll(entriesIn(node));
      } else {
        TokenRange extent = node.extent();
        TokenRange selected =
            node.name().isEmpty()
                ? new TokenRange(extent.tokens(), extent.from(), extent.from() + 1)
                : node.name();
        entries.add(
            new DocumentSymbol(
                name, icon, rangeOf(extent), rangeOf(selected), detailOf(node), entriesIn(node)));
      }
    }
    return entries;
  }

  private static @Nullable SymbolKind iconOf(Node node, Node outer) {
    return switch (node.kind()) {
      case CLASS, DEFTYPE -> SymbolKind.Class;
      case MULTICLASS -> SymbolKind.Module;
      case DEF, DEFM -> SymbolKind.Constant;
      case DEFSET -> SymbolKind.Array;
      case FOREACH -> SymbolKind.Namespace;
      case DEFVAR, PARAMETER -> SymbolKind.Variable;
      case FIELD -> SymbolKind.Field;
      case BINDING -> outer.isRecord() ? SymbolKind.Property : null;
      case FILE, LOOP_VARIABLE, BRANCH, LET, INCLUDE, CHECK -> null;
    };
  }

  private static String nameOf(Node node) {
    return switch (node.kind()) {
      case DEF, DEFM -> node.name().isEmpty() ? "(anonymous)" : node.name().text();
      case FOREACH -> ("foreach " + node.children().get(0).name().text()).strip();
      case BINDING -> node.name().text() + node.type().text();
      default -> node.name().text();
    };
  }

  private static @Nullable String detailOf(Node node) {
    String detail =
        switch (node.kind()) {
          case FOREACH -> node.children().get(0).value().text();
          case BINDING, DEFVAR -> node.value().text();
          default -> new Symbol.Written(node).type();
        };
    String line = detail.lines().findFirst().orElse("");
    if (line.length() > LONGEST_DETAIL && line.codePointCount(0, line.length()) > LONGEST_DETAIL) {
      line = line.substring(0, line.offsetByCodePoints(0, LONGEST_DETAIL));
    }
    return line.isEmpty() ? null : line.length() < detail.length() ? line + "..." : line;
  }

  private Range rangeOf(TokenRange run) {
    return document.positions().rangeOf(run.span().start(), run.span().end());
  }

  @SuppressWarnings("deprecation") // The protocol keeps this form for editors that show no tree.
  private void flatten(
      List<DocumentSymbol> entries,
      @Nullable String container,
      List<Either<SymbolInformation, DocumentSymbol>> into) {
    for (DocumentSymbol entry : entries) {
      Location location = new Location(document.uri(), entry.getRange());
      into.add(
          Either.forLeft(
              new SymbolInformation(entry.getName(), entry.getKind(), location, container)));
      flatten(entry.getChildren(), entry.getName(), into);
    }
  }
}
