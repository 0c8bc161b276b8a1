package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.PoisonedNames;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.syntax.Expression.Instance;
import dev.jtblgen.lang.internal.syntax.Expression.Name;
import dev.jtblgen.lang.internal.syntax.Expression.Range;
import dev.jtblgen.lang.internal.syntax.Statement.ParameterDeclaration;
import dev.jtblgen.lang.internal.syntax.Tokens.SyntaxError;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses statements. It hands out one top-level statement at a time, so the tree of a large
 * description is never held whole, and it needs nothing back from the evaluator.
 */
public final class Parser {
  private final Tokens tokens;
  private final Lexer lexer;
  private final ExpressionParser expressions;

  /** The name that the construct being parsed declares, once it is known. */
  private @Nullable String declared;

  /** Whether that is only the start of the names of defs. */
  private boolean declaresPrefix;

  /** Without a {@code search}, the parser passes over includes. */
  public Parser(
      IncludeSearch.Found root,
      @Nullable IncludeSearch search,
      List<String> macros,
      SourceMap sources,
      Symbols symbols) {
    this.lexer = new Lexer(new Inputs(root, sources, search, macros), symbols);
    this.tokens = new Tokens(lexer, sources);
    this.expressions = new ExpressionParser(tokens);
  }

  /** The next top-level statement with the problems before it; empty at the end. */
  public List<Statement> next() {
    List<Statement> statements = new ArrayList<>(1);
    if (tokens.at(Token.END)) {
      takeProblems(statements);
    } else {
      parseInto(statements, false);
    }
    return statements;
  }

  /** The place of the token that is being read. */
  public long place() {
    return lexer.place();
  }

  /** The names of macros that have been read so far. */
  public List<MacroMention> macroMentions() {
    return lexer.inputs.macroMentions;
  }

  private void takeProblems(List<Statement> into) {
    List<Diagnostic> problems = lexer.inputs.problems;
    if (!problems.isEmpty()) {
      for (Diagnostic problem : problems) {
        into.add(new Statement.Problem(lexer.place(), problem, lostWithText()));
      }
      problems.clear();
    }
  }

  private PoisonedNames lostWithText() {
    PoisonedNames lost = new PoisonedNames();
    if (lexer.inputs.lostText) {
      lost.addEverything();
    }
    return lost;
  }

  private void parseInto(List<Statement> into, boolean inBody) {
    takeProblems(into);
    long at = lexer.place();
    int nesting = tokens.nesting;
    int openBraces = tokens.openBraces;
    String outerDeclared = declared;
    boolean outerDeclaresPrefix = declaresPrefix;
    declared = null;
    declaresPrefix = false;
    try {
      tokens.nest();
      into.add(inBody ? bodyItem() : statement());
    } catch (SyntaxError error) {
      takeProblems(into);
      PoisonedNames lostNames = lostWithText();
      if (declared != null && declaresPrefix) {
        lostNames.addDefsStartingWith(declared);
      } else if (declared != null) {
        lostNames.add(declared);
      }
      Recovery.skip(tokens, Place.start(at), openBraces, inBody, lostNames);
      into.add(new Statement.Problem(at, error.diagnostic, lostNames));
    }
    tokens.nesting = nesting;
    declared = outerDeclared;
    declaresPrefix = outerDeclaresPrefix;
  }

  private Statement statement() {
    long at = lexer.place();
    Token keyword = lexer.token;
    if (!keyword.startsStatement()) {
      throw notAStatement();
    }
    tokens.advance();
    return switch (keyword) {
      case CLASS -> classDefinition();
      case DEF -> def(at);
      case DEFM -> defm(at);
      case MULTICLASS -> multiclass();
      case DEFSET -> defset();
      case DEFTYPE -> deftype();
      case FOREACH -> foreach(at);
      case IF -> conditional(at);
      case LET -> letIn(at);
      default -> sharedStatement(keyword, at);
    };
  }

  private SyntaxError notAStatement() {
    if (tokens.at(Token.PASTE)) {
      String word = lexer.adjacentWord();
      lexer.inputs.lostText = true;
      return new SyntaxError(Preprocessor.notADirective(tokens.sources.span(lexer.place()), word));
    }
    SyntaxError error = tokens.expected("a statement");
    return tokens.at(Token.NAME)
        ? error.suggesting(tokens.sources.span(lexer.place()), statementWords())
        : error;
  }

  private static List<String> statementWords() {
    return Stream.of(Token.values())
        .filter(token -> token.startsStatement() || token == Token.INCLUDE)
        .map(Token::keyword)
        .toList();
  }

  /** The statements that may also stand in a record's body. */
  private Statement sharedStatement(Token keyword, long at) {
    Statement statement;
    if (keyword == Token.DEFVAR) {
      Name name = declaredName("a variable name");
      tokens.expect(Token.EQUALS, "after the variable's name");
      statement = new Statement.Defvar(name.at(), name.symbol(), expressions.value());
    } else if (keyword == Token.DUMP) {
      statement = new Statement.Dump(at, expressions.value());
    } else {
      Expression condition = expressions.value();
      tokens.expect(Token.COMMA, "and a message after the condition");
      statement = new Statement.Assert(condition.at(), condition, expressions.value());
    }
    tokens.semicolon("the statement");
    return statement;
  }

  private Name declaredName(String what) {
    Name name = tokens.name(what);
    declared = name.symbol().text;
    return name;
  }

  private Statement classDefinition() {
    Name name = declaredName("a class name");
    return new Statement.ClassDefinition(name.at(), name.symbol(), parameters(), parents(), body());
  }

  private Statement def(long keywordAt) {
    boolean startsWithName = tokens.at(Token.NAME);
    Expression name = recordName();
    declaresPrefix = !(name instanceof Name);
    long at = name != null && startsWithName ? name.at() : keywordAt;
    return new Statement.Def(at, keywordAt, name, parents(), body());
  }

  private @Nullable Expression recordName() {
    declared =
        tokens.at(Token.NAME) ? lexer.symbol.text : tokens.at(Token.COLON) ? "anonymous_" : "";
    declaresPrefix = true;
    return expressions.recordName();
  }

  private Statement defm(long keywordAt) {
    Expression name = recordName();
    if (!tokens.at(Token.COLON)) {
      throw tokens.expected("':' and a multiclass");
    }
    List<Instance> parents = parents();
    tokens.semicolon("the defm");
    return new Statement.Defm(name == null ? keywordAt : name.at(), name, parents);
  }

  private Statement multiclass() {
    Name name = declaredName("a multiclass name");
    List<ParameterDeclaration> parameters = parameters();
    List<Instance> parents = parents();
    List<Statement> body = List.of();
    if (tokens.at(Token.LEFT_BRACE) || parents.isEmpty()) {
      body = block();
      if (body.isEmpty() && lexer.unreadIncludeEnd < Place.end(name.at())) {
        throw tokens.error(
            Place.of(lexer.previousEnd - 1, lexer.previousEnd),
            "a multiclass's body cannot be empty");
      }
      refuseSemicolonAfterBody();
    } else {
      tokens.semicolon("the multiclass");
    }
    return new Statement.MulticlassDefinition(name.at(), name.symbol(), parameters, parents, body);
  }

  private List<ParameterDeclaration> parameters() {
    List<ParameterDeclaration> parameters = new ArrayList<>();
    long openerAt = lexer.place();
    if (tokens.accept(Token.LESS)) {
      do {
        tokens.accept(Token.FIELD);
        TypeName type = expressions.type();
        Name name = tokens.name("the template argument's name");
        Expression fallback = tokens.accept(Token.EQUALS) ? expressions.value() : null;
        parameters.add(new ParameterDeclaration(name.at(), name.symbol(), type, fallback));
      } while (tokens.accept(Token.COMMA));
      tokens.close(Token.GREATER, openerAt);
    }
    return parameters;
  }

  private List<Instance> parents() {
    List<Instance> parents = new ArrayList<>(1);
    if (tokens.accept(Token.COLON)) {
      do {
        parents.add(expressions.instance(tokens.name("the name of a parent")));
      } while (tokens.accept(Token.COMMA));
    }
    return parents;
  }

  private List<Statement> body() {
    long openerAt = lexer.place();
    if (!tokens.accept(Token.LEFT_BRACE)) {
      tokens.semicolon("the record, or '{' to start its body");
      return List.of();
    }
    List<Statement> items = new ArrayList<>();
    while (!tokens.at(Token.RIGHT_BRACE)
        && !tokens.at(Token.END)
        && !lexer.token.startsOuterStatement()) {
      parseInto(items, true);
    }
    if (closeBrace(items, openerAt)) {
      refuseSemicolonAfterBody();
    }
    return items;
  }

  private boolean closeBrace(List<Statement> content, long openerAt) {
    takeProblems(content);
    if (tokens.accept(Token.RIGHT_BRACE)) {
      return true;
    }
    tokens.openBraces--;
    // Recovery from an error in the last item may have skipped the brace.
    boolean wasSkipped =
        !content.isEmpty() && content.get(content.size() - 1) instanceof Statement.Problem;
    Diagnostic error = tokens.expected("'}'").diagnostic;
    if (error != null && !wasSkipped) {
      content.add(
          new Statement.Problem(
              lexer.place(),
              error.withNote(tokens.sources.span(openerAt), "to close this"),
              new PoisonedNames()));
    }
    return false;
  }

  private void refuseSemicolonAfterBody() {
    if (tokens.at(Token.SEMICOLON)) {
      lexer.inputs.problems.add(
          Diagnostic.error(
              "syntax",
              tokens.sources.span(lexer.place()),
              "no ';' follows a body in braces; remove it"));
      tokens.advance();
    }
  }

  private Statement bodyItem() {
    long at = lexer.place();
    Token keyword = lexer.token;
    if (keyword.startsStatement()) {
      tokens.advance();
      if (keyword != Token.LET) {
        return sharedStatement(keyword, at);
      }
      Statement let = LetParser.binding(tokens, expressions, true);
      tokens.semicolon("the value");
      return let;
    }
    boolean hasFieldKeyword = tokens.accept(Token.FIELD);
    TypeName type = expressions.type();
    if (type instanceof TypeName.Named named && tokens.at(Token.EQUALS)) {
      throw tokens.error(
          named.at(),
          "write 'let "
              + named.name()
              + " = ...' to set a field, or put a type first to declare one");
    }
    Name name = declaredName("a field name");
    Expression value = tokens.accept(Token.EQUALS) ? expressions.value() : null;
    tokens.semicolon("the declaration");
    return new Statement.FieldDeclaration(name.at(), name.symbol(), type, hasFieldKeyword, value);
  }

  private Statement letIn(long at) {
    List<Statement.Let> lets = new ArrayList<>();
    do {
      lets.add(LetParser.binding(tokens, expressions, false));
    } while (tokens.accept(Token.COMMA));
    tokens.expect(Token.IN, "after the bindings of 'let'");
    return new Statement.LetIn(at, lets, tokens.at(Token.LEFT_BRACE), blockOrStatement());
  }

  private Statement defset() {
    TypeName type = expressions.type();
    Name name = declaredName("the defset's name");
    tokens.expect(Token.EQUALS, "after the defset's name");
    return new Statement.Defset(name.at(), name.symbol(), type, block());
  }

  private Statement deftype() {
    Name name = declaredName("a type name");
    tokens.expect(Token.EQUALS, "after the type's name");
    TypeName type = expressions.type();
    tokens.semicolon("the type");
    return new Statement.Deftype(name.at(), name.symbol(), type);
  }

  private Statement foreach(long at) {
    Name variable = tokens.name("a variable name after 'foreach'");
    tokens.expect(Token.EQUALS, "after the loop's variable");
    long openerAt = lexer.place();
    boolean hasBraces = tokens.accept(Token.LEFT_BRACE);
    List<Range> ranges =
        hasBraces ? expressions.ranges(Token.RIGHT_BRACE, openerAt) : List.of(expressions.range());
    tokens.expect(Token.IN, "after the loop's values");
    return new Statement.Foreach(at, variable, ranges, hasBraces, blockOrStatement());
  }

  private Statement conditional(long at) {
    Expression condition = expressions.value();
    tokens.expect(Token.THEN, "after the condition");
    List<Statement> then = blockOrStatement();
    return new Statement.If(
        at, condition, then, tokens.accept(Token.ELSE) ? blockOrStatement() : List.of());
  }

  private List<Statement> blockOrStatement() {
    if (tokens.at(Token.LEFT_BRACE)) {
      return block();
    } else if (lexer.unreadIncludeEnd > lexer.previousEnd) {
      return List.of();
    }
    List<Statement> single = new ArrayList<>(1);
    parseInto(single, false);
    return single;
  }

  private List<Statement> block() {
    long openerAt = lexer.place();
    tokens.expect(Token.LEFT_BRACE, "to start the body");
    List<Statement> statements = new ArrayList<>();
    while (!tokens.at(Token.RIGHT_BRACE) && !tokens.at(Token.END)) {
      parseInto(statements, false);
    }
    closeBrace(statements, openerAt);
    return statements;
  }
}
