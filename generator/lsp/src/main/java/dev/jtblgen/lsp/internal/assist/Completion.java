package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.Candidates.Rank;
import dev.jtblgen.lsp.internal.assist.names.Globals;
import dev.jtblgen.lsp.internal.assist.names.Names;
import dev.jtblgen.lsp.internal.assist.names.Symbol;
import dev.jtblgen.lsp.internal.assist.names.Type;
import dev.jtblgen.lsp.internal.assist.names.Types;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Caret;
import dev.jtblgen.lsp.internal.assist.sketch.Keywords;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.Role;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.lsp4j.CompletionItemKind;

/** Offers what the role of the word at the caret allows. */
final class Completion {
  /** The class of what may be the operator of a pattern. */
  private static final Type PATTERN_OPERATOR = new Type.Named("SDPatternOperator");

  /** The base library's dag operators that derive from no class, and so are known only by name. */
  private static final Set<String> BARE_OPERATORS = Set.of("ins", "outs", "ops", "set", "sequence");

  private final Caret caret;
  private final Tokens tokens;
  private final Names names;
  private final Globals globals;
  private final Types types;
  private final Candidates candidates;

  Completion(Caret caret, Names names) {
    this.caret = caret;
    this.tokens = caret.tokens();
    this.names = names;
    this.globals = names.globals();
    this.types = new Types(names);
    this.candidates = new Candidates(caret.span(), caret.offset());
  }

  Candidates candidates() {
    switch (caret.kind()) {
      case NAME -> word();
      case BANG -> operators();
      case DOLLAR_NAME -> dagNames();
      default -> {}
    }
    return candidates;
  }

  private void word() {
    switch (caret.role()) {
      case STATEMENT -> statement();
      case BODY_ITEM -> {
        keywords(kind -> Keywords.startsSharedStatement(kind) || kind == Token.FIELD);
        type();
      }
      case CONNECTIVE -> keyword(caret.node().kind() == Node.Kind.BRANCH ? "then" : "in");
      case RECORD_NAME -> offer(names.locals(caret.token()), Rank.LOCAL);
      case PARENT -> parent();
      case TYPE -> type();
      case LET_TARGET, LET_MODE -> letTarget();
      case VALUE -> {
        argumentNames();
        value(types.expectedAt(caret.token()), Set.of());
      }
      case DAG_OPERATOR -> value(PATTERN_OPERATOR, usualDagOperators());
      case DAG_NAME -> dagNames();
      case MEMBER -> offer(types.membersAfter(caret.token() - 1).values(), Rank.FIELD);
      case ARGUMENT_NAME -> argumentNames();
      case NONE, DECLARATION, OPERATOR_VARIABLE, INCLUDE_PATH -> {}
    }
  }

  private void statement() {
    boolean followsBranch =
        caret.node().children().stream()
            .filter(child -> child.extent().to() == caret.token())
            .anyMatch(child -> child.kind() == Node.Kind.BRANCH && !child.value().isEmpty());
    boolean isInMulticlass = caret.node().isIn(Node.Kind.MULTICLASS);
    keywords(
        kind ->
            switch (kind) {
              case ELSE -> followsBranch;
              case CLASS, MULTICLASS, DEFSET -> !isInMulticlass;
              default -> Keywords.startsStatement(kind);
            });
  }

  private void type() {
    keywords(Keywords::isType);
    offer(declared(Kind.DEFTYPE), Rank.GLOBAL);
    offer(declared(Kind.CLASS), Rank.CLASS);
  }

  private void parent() {
    Node child = caret.node();
    // Classes may follow the multiclasses of a defm.
    boolean takesClass =
        child.isRecord()
            || (child.kind() == Node.Kind.DEFM && child.parents().get(0).from() < caret.token());
    for (Kind kind : List.of(Kind.MULTICLASS, Kind.CLASS)) {
      if (kind == Kind.CLASS ? takesClass : !child.isRecord()) {
        Rank rank = kind == Kind.CLASS ? Rank.CLASS : Rank.GLOBAL;
        for (Symbol parent : declared(kind)) {
          if (!parent.equals(new Symbol.Written(child))) {
            candidates.offer(parent.name(), rank, () -> Suggestion.call(parent, false));
          }
        }
      }
    }
  }

  private void letTarget() {
    offer(names.settableBy(caret.node()).values(), Rank.FITTING);
    if (caret.role() == Role.LET_MODE || caret.sketch().role(caret.token() - 1) != Role.LET_MODE) {
      Keywords.LET_MODES.forEach(this::keyword);
    }
  }

  private void argumentNames() {
    Brackets arguments = caret.sketch().brackets(caret.token());
    if (arguments == null) {
      return;
    }
    int part = arguments.partOf(caret.token());
    if (arguments.part(part).from() == caret.token()) {
      boolean addsEquals = caret.role() != Role.ARGUMENT_NAME;
      boolean mustBeNamed = part > 0 && arguments.nameOf(part - 1) != null;
      for (Symbol parameter : Names.unsupplied(arguments, part, names.parameters(arguments))) {
        candidates.offer(
            parameter.name() + (addsEquals ? " =" : ""),
            mustBeNamed ? Rank.FITTING_LOCAL : Rank.ARGUMENT_NAME,
            () -> Suggestion.argumentName(parameter, addsEquals));
      }
    }
  }

  private void value(Type expected, Set<String> favoured) {
    Set<String> taken = new HashSet<>();
    for (Symbol local : names.locals(caret.token())) {
      boolean isField = local.kind() == Kind.FIELD;
      Rank plain = isField ? Rank.FIELD : Rank.LOCAL;
      Rank fitting = isField ? Rank.FITTING_FIELD : Rank.FITTING_LOCAL;
      offer(local, types.fits(local, expected) ? fitting : plain);
      taken.add(local.name());
    }
    for (Kind kind : List.of(Kind.DEF, Kind.DEFVAR, Kind.DEFSET)) {
      for (Symbol global : globals.all(kind)) {
        String name = global.name();
        if (candidates.matches(name) && taken.add(name) && isDeclared(global)) {
          boolean fits = favoured.contains(name) || types.fits(global, expected);
          offer(global, fits ? Rank.FITTING : Rank.GLOBAL);
        }
      }
    }
    analysedDefs(expected, favoured, taken);
    for (Symbol type : declared(Kind.CLASS)) {
      if (candidates.matches(type.name())) {
        Rank rank = types.fits(type, expected) ? Rank.FITTING_CLASS : Rank.CLASS;
        candidates.offer(type.name(), rank, () -> Suggestion.call(type, true));
      }
    }
    if (caret.role() == Role.VALUE) {
      Rank rank = expected.equals(new Type.Named("bit")) ? Rank.FITTING : Rank.KEYWORD;
      keyword("true", rank);
      keyword("false", rank);
      operators();
    }
  }

  private void analysedDefs(Type expected, Set<String> favoured, Set<String> taken) {
    for (Definition def : globals.analysedDefs()) {
      String name = def.name();
      if (!def.isAnonymous() && candidates.matches(name) && !taken.contains(name) && isName(name)) {
        boolean fits =
            favoured.contains(name)
                || (expected instanceof Type.Named named && def.isSubclassOf(named.name()));
        candidates.offer(name, fits ? Rank.FITTING : Rank.GLOBAL, () -> describe(def));
      }
    }
  }

  private Suggestion describe(Definition def) {
    return new Suggestion(
        def.name(),
        CompletionItemKind.Constant,
        String.join(", ", def.directSuperclasses()),
        globals.commentOf(def),
        "");
  }

  /** A paste can give a def a name, such as {@code a.b}, that only {@code !cast} can reach. */
  private static boolean isName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (next >= 0x80 || (next != '_' && !Character.isLetterOrDigit(next))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  private Set<String> usualDagOperators() {
    Set<String> used = new HashSet<>(BARE_OPERATORS);
    for (int token = 0; token < tokens.size(); token++) {
      if (token != caret.token() && caret.sketch().role(token) == Role.DAG_OPERATOR) {
        used.add(tokens.text(token));
      }
    }
    return used;
  }

  private void operators() {
    OperatorSignatures.BY_NAME.forEach(
        (name, forms) ->
            candidates.offer(name, Rank.OPERATOR, () -> Suggestion.operator(name, forms.get(0))));
  }

  /** The {@code $names} of the record at the caret, and of the dags in the fields it inherits. */
  private void dagNames() {
    Node record = caret.node();
    while (!record.isRecord() && record.kind() != Node.Kind.DEFM && record.outer() != null) {
      record = record.outer();
    }
    Set<String> found = new HashSet<>();
    TokenRange extent = record.extent();
    for (int token = extent.from(); token < extent.to(); token++) {
      if (token != caret.token() && tokens.kind(token) == Token.DOLLAR_NAME) {
        found.add(tokens.text(token));
      }
    }
    record.parents().forEach(parent -> found.addAll(globals.dagNamesOf(parent.head())));
    for (String name : found) {
      candidates.offer(name, Rank.LOCAL, () -> Suggestion.plain(name, CompletionItemKind.Variable));
    }
  }

  private List<Symbol> declared(Kind kind) {
    return globals.all(kind).stream().filter(this::isDeclared).toList();
  }

  /** A name cannot be used before its declaration. */
  private boolean isDeclared(Symbol symbol) {
    return !(symbol instanceof Symbol.Written written)
        || written.node().name().to() <= caret.token();
  }

  private void offer(Collection<Symbol> symbols, Rank rank) {
    symbols.forEach(symbol -> offer(symbol, rank));
  }

  private void offer(Symbol symbol, Rank rank) {
    candidates.offer(symbol.name(), rank, () -> Suggestion.of(symbol));
  }

  private void keywords(Predicate<Token> isAllowed) {
    Arrays.stream(Token.values()).filter(isAllowed).forEach(kind -> keyword(kind.keyword()));
  }

  private void keyword(String word) {
    keyword(word, Rank.KEYWORD);
  }

  private void keyword(String word, Rank rank) {
    candidates.offer(word, rank, () -> Suggestion.plain(word, CompletionItemKind.Keyword));
  }
}
