package dev.jtblgen.loader.internal.baseline.syntax;

import dev.jtblgen.loader.internal.baseline.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The parsers' place in a source, and the names and types that they all read. */
final class Tokens {
  private static final Set<String> PRIMITIVES =
      Set.of("boolean", "byte", "short", "char", "int", "long", "void");

  private final Token[] tokens;
  private int position;

  Tokens(String source) {
    this.tokens = Lexer.tokens(source).toArray(new Token[0]);
  }

  Token peek(int ahead) {
    return tokens[Math.min(position + ahead, tokens.length - 1)];
  }

  Token next() {
    Declined.unless(position < tokens.length - 1, "an early end");
    return tokens[position++];
  }

  /** The keyword or operator that far ahead, or nothing if the token is of another kind. */
  String symbol(int ahead) {
    Token token = peek(ahead);
    return token.kind() == Kind.SYMBOL ? token.text() : "";
  }

  boolean isName(int ahead) {
    return peek(ahead).kind() == Kind.NAME;
  }

  boolean isPrimitive(int ahead) {
    return PRIMITIVES.contains(symbol(ahead));
  }

  boolean accept(String symbol) {
    boolean isThere = symbol(0).equals(symbol);
    position += isThere ? 1 : 0;
    return isThere;
  }

  void expect(String symbol) {
    if (!accept(symbol)) {
      throw unexpected();
    }
  }

  Declined unexpected() {
    return new Declined("'" + peek(0).text() + "' in line " + peek(0).line());
  }

  String name() {
    if (!isName(0)) {
      throw unexpected();
    }
    return next().text();
  }

  List<String> dottedName() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(name());
    } while (accept("."));
    return parts;
  }

  /** How far ahead the token is that follows the dotted name at {@code ahead}. */
  int pastDottedName(int ahead) {
    int last = ahead;
    while (symbol(last + 1).equals(".") && isName(last + 2)) {
      last += 2;
    }
    return last + 1;
  }

  TypeName type() {
    List<String> parts = isPrimitive(0) ? List.of(next().text()) : dottedName();
    List<TypeName> arguments = new ArrayList<>();
    if (accept("<")) {
      do {
        arguments.add(type());
      } while (accept(","));
      String closing = symbol(0);
      if (closing.startsWith(">>")) {
        tokens[position] = new Token(Kind.SYMBOL, closing.substring(1), peek(0).line());
      } else {
        expect(">");
      }
    }
    return new TypeName(parts, arguments);
  }
}
