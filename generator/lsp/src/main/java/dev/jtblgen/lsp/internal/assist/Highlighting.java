package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.names.Names;
import dev.jtblgen.lsp.internal.assist.names.Symbol;
import dev.jtblgen.lsp.internal.assist.sketch.Keywords;
import dev.jtblgen.lsp.internal.assist.sketch.Role;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import dev.jtblgen.lsp.internal.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.jspecify.annotations.Nullable;

/**
 * Semantic tokens. Keywords, literals and comments are among them, since some editors have no
 * grammar for the language. An unknown class or value gets no colour.
 */
final class Highlighting {
  /** The protocol's standard types of token, which every theme has a colour for. */
  private enum Style {
    KEYWORD,
    TYPE,
    COMMENT,
    STRING,
    NUMBER,
    FUNCTION,
    CLASS,
    MACRO,
    ENUM_MEMBER,
    PROPERTY,
    PARAMETER,
    VARIABLE;

    String protocolName() {
      return this == ENUM_MEMBER ? SemanticTokenTypes.EnumMember : name().toLowerCase(Locale.ROOT);
    }
  }

  /** The legend. A token gives its type as an index in this list. */
  private static final List<Style> STYLES = List.of(Style.values());

  private final Names names;
  private final Sketch sketch;
  private final Tokens tokens;
  private final Positions positions;
  private final Span range;
  private final List<Integer> data = new ArrayList<>();
  private Position previous = new Position(0, 0);

  private Highlighting(Span range, Names names, Positions positions) {
    this.range = range;
    this.names = names;
    this.sketch = names.sketch();
    this.tokens = sketch.tokens();
    this.positions = positions;
  }

  static SemanticTokensLegend legend() {
    return new SemanticTokensLegend(
        STYLES.stream().map(Style::protocolName).toList(),
        List.of(SemanticTokenModifiers.Declaration));
  }

  /** The tokens that touch a range. */
  static SemanticTokens in(Span range, Names names, Positions positions) {
    Highlighting highlighting = new Highlighting(range, names, positions);
    highlighting.addAll();
    return new SemanticTokens(highlighting.data);
  }

  private void addAll() {
    int token = 0;
    for (Lexeme trivia : tokens.trivia()) {
      while (tokens.start(token) < trivia.start()) {
        addToken(token++);
      }
      add(
          trivia.start(),
          trivia.end(),
          trivia.kind() == Token.COMMENT ? Style.COMMENT : Style.KEYWORD,
          false);
    }
    while (token < tokens.size()) {
      addToken(token++);
    }
  }

  private void addToken(int token) {
    Style style = isInRange(tokens.start(token), tokens.end(token)) ? styleOf(token) : null;
    if (style != null) {
      Role role = sketch.role(token);
      boolean declares =
          role == Role.DECLARATION
              || role == Role.OPERATOR_VARIABLE
              || (role == Role.RECORD_NAME && style == Style.ENUM_MEMBER);
      add(tokens.start(token), tokens.end(token), style, declares);
    }
  }

  private boolean isInRange(int start, int end) {
    return start < range.end() && end > range.start();
  }

  /** Adds one token for each line, since not every editor supports tokens of several lines. */
  private void add(int start, int end, Style style, boolean declares) {
    if (!isInRange(start, end)) {
      return;
    }
    SourceFile file = tokens.file();
    int lastLine = file.lineOf(Math.min(end, range.end()));
    for (int line = file.lineOf(Math.max(start, range.start())); line <= lastLine; line++) {
      Span whole = file.line(line);
      Position from = positions.positionOf(Math.max(start, whole.start()));
      int length =
          positions.positionOf(Math.min(end, whole.end())).getCharacter() - from.getCharacter();
      if (length > 0) {
        int lines = from.getLine() - previous.getLine();
        data.add(lines);
        data.add(from.getCharacter() - (lines == 0 ? previous.getCharacter() : 0));
        data.add(length);
        data.add(STYLES.indexOf(style));
        data.add(declares ? 1 : 0);
        previous = from;
      }
    }
  }

  private @Nullable Style styleOf(int token) {
    Token kind = tokens.kind(token);
    return switch (kind) {
      case NAME -> styleOfName(token);
      case INTEGER, BINARY -> Style.NUMBER;
      case STRING, CODE_BLOCK -> Style.STRING;
      case BANG -> Style.FUNCTION;
      case DOLLAR_NAME -> Style.VARIABLE;
      default -> Keywords.isType(kind) ? Style.TYPE : tokens.isWord(token) ? Style.KEYWORD : null;
    };
  }

  private @Nullable Style styleOfName(int token) {
    return switch (sketch.role(token)) {
      case DECLARATION -> styleOf(new Symbol.Written(sketch.node(token)));
      case RECORD_NAME -> {
        Symbol local = names.local(tokens.text(token), token);
        yield local == null ? Style.ENUM_MEMBER : styleOf(local);
      }
      case PARENT -> styleOf(names.template(token));
      case TYPE, BODY_ITEM -> {
        Symbol alias = names.globals().find(Kind.DEFTYPE, tokens.text(token));
        yield styleOf(alias != null ? alias : names.template(token));
      }
      case VALUE, DAG_OPERATOR -> styleOf(names.value(token));
      case LET_TARGET, MEMBER -> Style.PROPERTY;
      case LET_MODE -> Style.KEYWORD;
      case ARGUMENT_NAME -> Style.PARAMETER;
      case OPERATOR_VARIABLE -> Style.VARIABLE;
      case NONE, STATEMENT, CONNECTIVE, DAG_NAME, INCLUDE_PATH -> null;
    };
  }

  private static @Nullable Style styleOf(@Nullable Symbol symbol) {
    if (symbol == null) {
      return null;
    }
    return switch (symbol.kind()) {
      case CLASS -> Style.CLASS;
      case MULTICLASS, MACRO -> Style.MACRO;
      case DEF, DEFM, COMPOSED_DEF -> Style.ENUM_MEMBER;
      case FIELD -> Style.PROPERTY;
      case TEMPLATE_ARGUMENT -> Style.PARAMETER;
      case DEFTYPE -> Style.TYPE;
      case DEFVAR, DEFSET, LOOP_VARIABLE, OPERATOR_VARIABLE -> Style.VARIABLE;
    };
  }
}
