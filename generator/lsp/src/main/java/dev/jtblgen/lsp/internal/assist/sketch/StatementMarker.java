package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Node.Kind;

/**
 * Finds the statements. Any part of a statement may be missing, and stray tokens are passed over.
 */
final class StatementMarker {
  private final Marker marker;
  private final ValueMarker values;

  StatementMarker(Marker marker) {
    this.marker = marker;
    this.values = new ValueMarker(marker);
  }

  void file() {
    while (!marker.at(Token.END)) {
      statement();
    }
  }

  /** Takes at least one token. */
  private void statement() {
    switch (marker.kind()) {
      case CLASS -> template(Kind.CLASS);
      case MULTICLASS -> template(Kind.MULTICLASS);
      case DEF -> def(Kind.DEF);
      case DEFM -> def(Kind.DEFM);
      case DEFSET -> defset();
      case DEFTYPE -> deftype();
      case DEFVAR -> defvar();
      case FOREACH -> foreach();
      case IF, ELSE -> conditional();
      case LET -> letIn();
      case INCLUDE -> include();
      case ASSERT, DUMP -> check();
      default -> marker.take(marker.at(Token.NAME) ? roleOfStart(Role.STATEMENT) : Role.NONE);
    }
  }

  /** A name that follows a value on its line is more likely a slip than the next statement. */
  private Role roleOfStart(Role role) {
    int previous = marker.next - 1;
    boolean continuesLine =
        values.endsValue(previous) && marker.tokens.onSameLine(previous, marker.next);
    return continuesLine ? Role.NONE : role;
  }

  private Node start(Kind kind) {
    Node node = marker.open(kind);
    marker.take(Role.NONE);
    return node;
  }

  private void template(Kind kind) {
    start(kind);
    marker.name(Role.DECLARATION);
    if (marker.accept(Token.LESS)) {
      do {
        declaration(Kind.PARAMETER, Role.TYPE);
        marker.closeVariable();
      } while (marker.accept(Token.COMMA));
      marker.accept(Token.GREATER);
    }
    parentsAndBody();
  }

  private void def(Kind kind) {
    start(kind).name = values.beforeBody(Role.RECORD_NAME);
    parentsAndBody();
  }

  private void parentsAndBody() {
    Node node = marker.node;
    if (marker.accept(Token.COLON)) {
      do {
        if (marker.at(Token.NAME)) {
          node.parents().add(values.beforeBody(Role.PARENT));
        }
      } while (marker.accept(Token.COMMA));
    }
    if (!marker.accept(Token.SEMICOLON) && marker.at(Token.LEFT_BRACE)) {
      if (node.isRecord()) {
        body();
      } else {
        enclosed();
      }
    }
    marker.close();
  }

  private void body() {
    marker.take(Role.NONE);
    while (!marker.accept(Token.RIGHT_BRACE)
        && !marker.at(Token.END)
        && !Keywords.startsOuterStatement(marker.kind())) {
      bodyItem();
    }
  }

  private void bodyItem() {
    Token first = marker.kind();
    if (first == Token.LET) {
      start(Kind.BINDING);
      binding();
      marker.accept(Token.SEMICOLON);
      marker.close();
    } else if (first == Token.NAME || Keywords.startsField(first)) {
      declaration(Kind.FIELD, roleOfStart(Role.BODY_ITEM));
      marker.accept(Token.SEMICOLON);
      marker.closeVariable();
    } else {
      statement();
    }
  }

  private void declaration(Kind kind, Role first) {
    Node node = marker.open(kind);
    node.type = values.type(marker.accept(Token.FIELD) ? Role.TYPE : first);
    marker.name(Role.DECLARATION);
    initializer();
  }

  private void initializer() {
    if (marker.accept(Token.EQUALS)) {
      marker.node.value = values.value();
    }
  }

  private void binding() {
    if (marker.tokens.kind(marker.next + 1) == Token.NAME
        && Keywords.LET_MODES.contains(marker.tokens.text(marker.next))) {
      marker.take(Role.LET_MODE);
    }
    marker.name(Role.LET_TARGET);
    marker.node.type = values.bitRange();
    initializer();
  }

  private void letIn() {
    start(Kind.LET);
    do {
      marker.open(Kind.BINDING);
      binding();
      marker.close();
    } while (marker.accept(Token.COMMA));
    connective(Token.IN);
    enclosed();
    marker.close();
  }

  private void foreach() {
    start(Kind.FOREACH);
    marker.open(Kind.LOOP_VARIABLE);
    marker.name(Role.DECLARATION);
    initializer();
    marker.closeVariable();
    connective(Token.IN);
    enclosed();
    marker.close();
  }

  /** The arms are siblings, so that a long chain of {@code else if} does not nest. */
  private void conditional() {
    boolean hasCondition;
    do {
      Node arm = marker.open(Kind.BRANCH);
      marker.accept(Token.ELSE);
      hasCondition = marker.accept(Token.IF);
      if (hasCondition) {
        arm.value = values.value();
        connective(Token.THEN);
      }
      enclosed();
      marker.close();
    } while (hasCondition && marker.at(Token.ELSE));
  }

  private void connective(Token keyword) {
    marker.accept(Token.NAME, Role.CONNECTIVE);
    marker.accept(keyword);
  }

  /** A block, or one statement. */
  private void enclosed() {
    if (marker.depth >= Marker.DEEPEST) {
      return;
    }
    marker.node.hasBraces = marker.accept(Token.LEFT_BRACE);
    if (marker.node.hasBraces) {
      while (!marker.accept(Token.RIGHT_BRACE) && !marker.at(Token.END)) {
        statement();
      }
    } else if (!marker.at(Token.RIGHT_BRACE) && !marker.at(Token.END)) {
      statement();
    }
  }

  private void defset() {
    start(Kind.DEFSET).type = values.type(Role.TYPE);
    marker.name(Role.DECLARATION);
    marker.accept(Token.EQUALS);
    if (marker.at(Token.LEFT_BRACE)) {
      enclosed();
    }
    marker.close();
  }

  private void deftype() {
    Node node = start(Kind.DEFTYPE);
    marker.name(Role.DECLARATION);
    if (marker.accept(Token.EQUALS)) {
      node.type = values.type(Role.TYPE);
    }
    marker.accept(Token.SEMICOLON);
    marker.close();
  }

  private void defvar() {
    start(Kind.DEFVAR);
    marker.name(Role.DECLARATION);
    initializer();
    marker.accept(Token.SEMICOLON);
    marker.closeVariable();
  }

  private void include() {
    start(Kind.INCLUDE);
    marker.accept(Token.NAME);
    marker.accept(Token.STRING, Role.INCLUDE_PATH);
    marker.close();
  }

  private void check() {
    start(Kind.CHECK);
    do {
      values.value();
    } while (marker.accept(Token.COMMA));
    marker.accept(Token.SEMICOLON);
    marker.close();
  }
}
