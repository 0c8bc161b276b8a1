package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Node.Kind;

/** Parses statements tolerantly: any part may be missing, and stray tokens are skipped. */
final class StatementParser {
  private final SketchBuilder builder;
  private final ValueParser values;

  StatementParser(SketchBuilder builder) {
    this.builder = builder;
    this.values = new ValueParser(builder);
  }

  void file() {
    while (!builder.at(Token.END)) {
      statement();
    }
  }

  /** Takes at least one token. */
  private void statement() {
    switch (builder.kind()) {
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
      default -> builder.take(builder.at(Token.NAME) ? roleOfStart(Role.STATEMENT) : Role.NONE);
    }
  }

  /**
   * A name that follows a value on its line is more likely a typing error than the next statement.
   */
  private Role roleOfStart(Role role) {
    int previous = builder.next - 1;
    boolean continuesLine =
        values.endsValue(previous) && builder.tokens.onSameLine(previous, builder.next);
    return continuesLine ? Role.NONE : role;
  }

  private Node start(Kind kind) {
    Node node = builder.open(kind);
    builder.take(Role.NONE);
    return node;
  }

  private void template(Kind kind) {
    start(kind);
    builder.name(Role.DECLARATION);
    if (builder.accept(Token.LESS)) {
      do {
        declaration(Kind.PARAMETER, Role.TYPE);
        builder.closeVariable();
      } while (builder.accept(Token.COMMA));
      builder.accept(Token.GREATER);
    }
    parentsAndBody();
  }

  private void def(Kind kind) {
    start(kind).name = values.beforeBody(Role.RECORD_NAME);
    parentsAndBody();
  }

  private void parentsAndBody() {
    Node node = builder.node;
    if (builder.accept(Token.COLON)) {
      do {
        if (builder.at(Token.NAME)) {
          node.parents().add(values.beforeBody(Role.PARENT));
        }
      } while (builder.accept(Token.COMMA));
    }
    if (!builder.accept(Token.SEMICOLON) && builder.at(Token.LEFT_BRACE)) {
      if (node.isRecord()) {
        body();
      } else {
        enclosed();
      }
    }
    builder.close();
  }

  private void body() {
    builder.take(Role.NONE);
    while (!builder.accept(Token.RIGHT_BRACE)
        && !builder.at(Token.END)
        && !Keywords.startsOuterStatement(builder.kind())) {
      bodyItem();
    }
  }

  private void bodyItem() {
    Token first = builder.kind();
    if (first == Token.LET) {
      start(Kind.BINDING);
      binding();
      builder.accept(Token.SEMICOLON);
      builder.close();
    } else if (first == Token.NAME || Keywords.startsField(first)) {
      declaration(Kind.FIELD, roleOfStart(Role.BODY_ITEM));
      builder.accept(Token.SEMICOLON);
      builder.closeVariable();
    } else {
      statement();
    }
  }

  private void declaration(Kind kind, Role first) {
    Node node = builder.open(kind);
    node.type = values.type(builder.accept(Token.FIELD) ? Role.TYPE : first);
    builder.name(Role.DECLARATION);
    initializer();
  }

  private void initializer() {
    if (builder.accept(Token.EQUALS)) {
      builder.node.value = values.value();
    }
  }

  private void binding() {
    if (builder.tokens.kind(builder.next + 1) == Token.NAME
        && Keywords.LET_MODES.contains(builder.tokens.text(builder.next))) {
      builder.take(Role.LET_MODE);
    }
    builder.name(Role.LET_TARGET);
    builder.node.type = values.bitRange();
    initializer();
  }

  private void letIn() {
    start(Kind.LET);
    do {
      builder.open(Kind.BINDING);
      binding();
      builder.close();
    } while (builder.accept(Token.COMMA));
    connective(Token.IN);
    enclosed();
    builder.close();
  }

  private void foreach() {
    start(Kind.FOREACH);
    builder.open(Kind.LOOP_VARIABLE);
    builder.name(Role.DECLARATION);
    initializer();
    builder.closeVariable();
    connective(Token.IN);
    enclosed();
    builder.close();
  }

  /** The arms are siblings, so that a long chain of {@code else if} does not nest. */
  private void conditional() {
    boolean hasCondition;
    do {
      Node arm = builder.open(Kind.BRANCH);
      builder.accept(Token.ELSE);
      hasCondition = builder.accept(Token.IF);
      if (hasCondition) {
        arm.value = values.value();
        connective(Token.THEN);
      }
      enclosed();
      builder.close();
    } while (hasCondition && builder.at(Token.ELSE));
  }

  private void connective(Token keyword) {
    builder.accept(Token.NAME, Role.CONNECTIVE);
    builder.accept(keyword);
  }

  /** A block, or one statement. */
  private void enclosed() {
    if (builder.depth >= SketchBuilder.DEEPEST) {
      return;
    }
    builder.node.hasBraces = builder.accept(Token.LEFT_BRACE);
    if (builder.node.hasBraces) {
      while (!builder.accept(Token.RIGHT_BRACE) && !builder.at(Token.END)) {
        statement();
      }
    } else if (!builder.at(Token.RIGHT_BRACE) && !builder.at(Token.END)) {
      statement();
    }
  }

  private void defset() {
    start(Kind.DEFSET).type = values.type(Role.TYPE);
    builder.name(Role.DECLARATION);
    builder.accept(Token.EQUALS);
    if (builder.at(Token.LEFT_BRACE)) {
      enclosed();
    }
    builder.close();
  }

  private void deftype() {
    Node node = start(Kind.DEFTYPE);
    builder.name(Role.DECLARATION);
    if (builder.accept(Token.EQUALS)) {
      node.type = values.type(Role.TYPE);
    }
    builder.accept(Token.SEMICOLON);
    builder.close();
  }

  private void defvar() {
    start(Kind.DEFVAR);
    builder.name(Role.DECLARATION);
    initializer();
    builder.accept(Token.SEMICOLON);
    builder.closeVariable();
  }

  private void include() {
    start(Kind.INCLUDE);
    builder.accept(Token.NAME);
    builder.accept(Token.STRING, Role.INCLUDE_PATH);
    builder.close();
  }

  private void check() {
    start(Kind.CHECK);
    do {
      values.value();
    } while (builder.accept(Token.COMMA));
    builder.accept(Token.SEMICOLON);
    builder.close();
  }
}
