package dev.jtblgen.lsp.internal.assist.names;

import static dev.jtblgen.lsp.internal.assist.names.Type.Named.UNKNOWN;

import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.Role;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Infers types for completion: the type of the value before a dot, and the type that is expected at
 * the caret.
 */
public final class Types {
  /** How many names and brackets one inference may pass through. Damaged text can hold a cycle. */
  private static final int DEEPEST = 100;

  private final Names names;
  private final Sketch sketch;
  private final Tokens tokens;
  private int depth;

  public Types(Names names) {
    this.names = names;
    this.sketch = names.sketch();
    this.tokens = sketch.tokens();
  }

  /** The fields that may follow the dot at a token. */
  public Map<String, Symbol> membersAfter(int dot) {
    Type type = endingAt(dot - 1);
    Symbol owner = recordOf(type);
    return owner == null ? Map.of() : names.inheritance.fields(owner);
  }

  /** The type that the value which starts at a token should have. */
  public Type expectedAt(int token) {
    return tokens.kind(token - 1) == Token.PASTE
        ? UNKNOWN
        : expectedIn(sketch.brackets(token), token);
  }

  /** Whether a variable, a def, or an instance of a class can stand where a type is expected. */
  public boolean fits(Symbol symbol, Type expected) {
    return !expected.equals(UNKNOWN) && converts(of(symbol), expected);
  }

  private boolean converts(Type actual, Type expected) {
    if (actual instanceof Type.ListOf && expected instanceof Type.ListOf) {
      return converts(actual.element(), expected.element());
    }
    Symbol record = recordOf(actual);
    return actual.equals(expected)
        || (record != null
            && expected instanceof Type.Named named
            && names.inheritance.derives(record, named.name()));
  }

  private @Nullable Symbol recordOf(Type type) {
    if (type instanceof Type.Named named) {
      return names.globals().find(Kind.CLASS, named.name());
    }
    return type instanceof Type.OfSymbol of ? of.symbol() : null;
  }

  private Type expectedIn(@Nullable Brackets brackets, int token) {
    if (brackets == null) {
      return expectedBy(sketch.node(token), token);
    }
    int part = brackets.partOf(token);
    return switch (brackets.kind()) {
      case ARGUMENTS -> {
        List<Symbol> parameters = names.parameters(brackets);
        int index = Names.parameterOf(brackets, part, parameters);
        yield index < 0 ? UNKNOWN : of(parameters.get(index));
      }
      case LIST -> expectedIn(brackets.outer(), brackets.opener()).element();
      case OPERANDS -> expectedOperand(brackets, part, token);
      case DAG ->
          switch (tokens.text(brackets.opener() + 1)) {
            case "ins", "outs" -> new Type.Named("DAGOperand");
            default -> UNKNOWN;
          };
      default -> UNKNOWN;
    };
  }

  private Type expectedOperand(Brackets operands, int part, int token) {
    Supplier<Type> result = () -> expectedIn(operands.outer(), operands.opener());
    boolean followsColon = tokens.kind(token - 1) == Token.COLON;
    return switch (tokens.text(operands.head())) {
      case "!if" -> part > 0 ? result.get() : UNKNOWN;
      case "!cond" -> followsColon ? result.get() : UNKNOWN;
      case "!switch" -> followsColon ? result.get() : part > 0 ? of(operands.part(0)) : UNKNOWN;
      case "!eq", "!ne" -> part > 0 ? of(operands.part(0)) : UNKNOWN;
      case "!listconcat", "!listremove", "!tail", "!con", "!strconcat" -> result.get();
      default -> UNKNOWN;
    };
  }

  private Type expectedBy(Node node, int token) {
    if (node.kind() == Node.Kind.BINDING && node.type().isEmpty()) {
      return of(names.settableBy(node).get(node.name().head()));
    }
    boolean declares = node.kind() == Node.Kind.FIELD || node.kind() == Node.Kind.PARAMETER;
    return declares && token >= node.value().from() ? named(node.type().text()) : UNKNOWN;
  }

  private Type of(@Nullable Symbol symbol) {
    if (symbol == null) {
      return UNKNOWN;
    } else if (symbol instanceof Symbol.Bound bound) {
      Type source = of(bound.operands().part(bound.binder().source()));
      return bound.binder().isElement() ? source.element() : source;
    }
    return switch (symbol.kind()) {
      case CLASS -> new Type.Named(symbol.name());
      case DEF, COMPOSED_DEF -> new Type.OfSymbol(symbol);
      case DEFVAR, LOOP_VARIABLE -> ofVariable(symbol);
      default -> named(symbol.type());
    };
  }

  private Type ofVariable(Symbol variable) {
    if (variable instanceof Symbol.Written written) {
      Type type = of(written.node().value());
      return variable.kind() == Kind.LOOP_VARIABLE ? type.element() : type;
    }
    Type stated = named(variable.type());
    boolean hasFields = !names.inheritance.fields(variable).isEmpty();
    return hasFields && recordOf(stated) == null ? new Type.OfSymbol(variable) : stated;
  }

  private Type named(String text) {
    String name = text.replace(" ", "");
    if (name.startsWith("list<") && name.endsWith(">")) {
      return deeper(() -> new Type.ListOf(named(name.substring(5, name.length() - 1))));
    }
    Symbol alias = names.globals().find(Kind.DEFTYPE, name);
    return alias != null
        ? deeper(() -> named(alias.type()))
        : new Type.Named(name.equals("code") ? "string" : name);
  }

  private Type of(TokenRange value) {
    return value.isEmpty() ? UNKNOWN : endingAt(value.last());
  }

  private Type endingAt(int token) {
    if (tokens.kind(token) == Token.NAME) {
      return deeper(
          () ->
              of(
                  sketch.role(token) == Role.MEMBER
                      ? membersAfter(token - 1).get(tokens.text(token))
                      : names.value(token)));
    }
    Brackets closed = token < 0 ? null : sketch.brackets(token);
    return closed != null && closed.isClosedBy(token) ? deeper(() -> of(closed)) : UNKNOWN;
  }

  private Type of(Brackets brackets) {
    return switch (brackets.kind()) {
      case ARGUMENTS -> of(names.template(brackets.head()));
      case TYPE -> new Type.ListOf(named(brackets.part(0).text()));
      case LIST -> new Type.ListOf(of(brackets.part(0)));
      case SUBSCRIPT ->
          brackets.size() > 1 || isRange(brackets.part(0))
              ? endingAt(brackets.head())
              : endingAt(brackets.head()).element();
      case OPERANDS -> resultOf(brackets);
      case DAG -> new Type.Named("dag");
      case BITS -> UNKNOWN;
    };
  }

  private boolean isRange(TokenRange subscript) {
    return subscript.size() > 1
        && switch (tokens.kind(subscript.from() + 1)) {
          case ELLIPSIS, MINUS, INTEGER -> true;
          default -> false;
        };
  }

  private Type resultOf(Brackets operands) {
    int head = operands.head();
    Supplier<Type> stated =
        () ->
            operands.opener() > head + 2
                ? named(new TokenRange(tokens, head + 2, operands.opener() - 1).text())
                : UNKNOWN;
    return switch (tokens.text(head)) {
      case "!cast", "!getdagop", "!getdagarg" -> stated.get();
      case "!instances" -> new Type.ListOf(stated.get());
      case "!head" -> of(operands.part(0)).element();
      case "!tail", "!listconcat", "!listremove", "!cond", "!foldl" -> of(operands.part(0));
      case "!if", "!filter", "!sort", "!switch" -> of(operands.part(1));
      case "!listflatten" -> of(operands.part(0)).element();
      case "!listsplat" -> new Type.ListOf(of(operands.part(0)));
      case "!foreach" -> new Type.ListOf(of(operands.part(2)));
      default -> UNKNOWN;
    };
  }

  private Type deeper(Supplier<Type> inference) {
    depth++;
    Type type = depth > DEEPEST ? UNKNOWN : inference.get();
    depth--;
    return type;
  }
}
