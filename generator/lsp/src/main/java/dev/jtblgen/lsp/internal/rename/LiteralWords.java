package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the literal words in an expression that computes a name, such as {@code R} and {@code _lo}
 * in {@code R # i # "_lo"}.
 */
final class LiteralWords {
  static final Pattern WORD = Pattern.compile("\\w+");

  private final Index index;
  private final Map<Span, List<Span>> known = new HashMap<>();

  LiteralWords(Index index) {
    this.index = index;
  }

  /** The strings that are one word, without their quotes, and the pasted words that are text. */
  List<Span> in(Span expression) {
    return known.computeIfAbsent(expression, this::find);
  }

  /** The strings of a file that hold just this word, without their quotes. */
  static Stream<Span> stringsIn(SourceFile file, String word) {
    return Syntax.tokens(file).stream()
        .filter(token -> token.kind() == Token.STRING)
        .map(token -> new Span(file, token.start() + 1, token.end() - 1))
        .filter(string -> string.text().equals(word));
  }

  private List<Span> find(Span expression) {
    SourceFile alone = SourceFile.of("", expression.text());
    List<Span> found = new ArrayList<>();
    // Text that is not UTF-8 has other offsets once it is decoded.
    if (alone.length() != expression.end() - expression.start()) {
      return found;
    }
    for (Lexeme token : Syntax.tokens(alone)) {
      int quote = token.kind() == Token.STRING ? 1 : 0;
      int base = expression.start();
      Span text =
          new Span(expression.file(), base + token.start() + quote, base + token.end() - quote);
      if (WORD.matcher(text.text()).matches() && (quote > 0 || isText(token, text))) {
        found.add(text);
      }
    }
    return found;
  }

  private boolean isText(Lexeme token, Span word) {
    return token.kind() == Token.NAME
        && !word.text().equals("NAME")
        && index.at(word.file(), word.start()).stream()
            .noneMatch(it -> it.role().isNameOf(it.declaration()));
  }
}
