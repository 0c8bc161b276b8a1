package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.names.Names;
import dev.jtblgen.lsp.internal.assist.names.Symbol;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import dev.jtblgen.lsp.internal.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Shows the name of a template argument before a value that is given by position. */
final class InlayHints {
  private InlayHints() {}

  /** The hints in a range, or at its end. */
  static List<InlayHint> in(Span range, Names names, Positions positions) {
    int start = range.start();
    int end = range.end();
    Map<Integer, InlayHint> byOffset = new TreeMap<>();
    for (Brackets brackets : names.sketch().brackets()) {
      TokenRange extent = brackets.extent();
      if (extent.span().end() < start || extent.span().start() > end) {
        continue;
      }
      List<Symbol> parameters = names.parameters(brackets);
      int count = Math.min(parameters.size(), brackets.size());
      for (int part = 0; part < count && brackets.nameOf(part) == null; part++) {
        TokenRange value = brackets.part(part);
        int offset = value.span().start();
        String name = parameters.get(part).name();
        if (!value.isEmpty() && start <= offset && offset <= end && !tellsName(value, name)) {
          InlayHint hint = new InlayHint(positions.positionOf(offset), Either.forLeft(name + ":"));
          hint.setKind(InlayHintKind.Parameter);
          hint.setPaddingRight(true);
          byOffset.put(offset, hint);
        }
      }
    }
    return new ArrayList<>(byOffset.values());
  }

  /** Whether the value is a variable or field of that name, or follows a comment {@code name=}. */
  private static boolean tellsName(TokenRange value, String name) {
    Tokens tokens = value.tokens();
    boolean isWordOrMember = value.size() == 1 || tokens.kind(value.last() - 1) == Token.DOT;
    String gap = tokens.file().text(tokens.end(value.from() - 1), tokens.start(value.from()));
    return (isWordOrMember && tokens.text(value.last()).equalsIgnoreCase(name))
        || gap.replace(" ", "").replace("=", "").endsWith("/*" + name + "*/");
  }
}
