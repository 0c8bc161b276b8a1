package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.Choices;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Computes expressions from the places that the labels have now. */
final class Evaluator {
  private static final int DEEPEST = 200;
  private static final int SHORTEST_HINTED = 3;

  /** Each hint looks at every symbol. */
  private static final int MOST_HINTS = 20;

  private final Unit unit;
  private final Set<Symbol> warnedOf = new HashSet<>();

  /** The variables that could not be computed, so that a faulty chain is walked only once. */
  private Map<Symbol, Fault> faults = new HashMap<>();

  private long version = 1;
  private int depth;
  private int hints;

  Evaluator(Unit unit) {
    this.unit = unit;
  }

  /** Forgets the values of variables, since a label has moved. */
  void invalidate() {
    version++;
    if (!faults.isEmpty()) {
      faults = new HashMap<>();
    }
  }

  /** The value of an expression in an item at {@code address}. */
  Value evaluate(Expression expression, long address) {
    if (expression instanceof Expression.Constant constant) {
      return Value.of(constant.value());
    }
    if (expression instanceof Expression.Binary binary) {
      return binary.apply(evaluate(binary.left(), address), evaluate(binary.right(), address));
    }
    if (expression instanceof Expression.Part part) {
      return part(part, address);
    }
    return valueOf((Expression.Reference) expression);
  }

  /** The same where an address is a pointer, and that of a function has the target's mark. */
  Value evaluatePointer(Expression expression, long address) {
    return evaluate(
        unit.table.dialect.functionAddressBits() == 0 ? expression : marked(expression), address);
  }

  private Expression marked(Expression expression) {
    if (expression instanceof Expression.Part part) {
      return new Expression.Part(part.relocation(), marked(part.whole()));
    }
    if (expression instanceof Expression.Binary it && it.right() instanceof Expression.Constant) {
      return new Expression.Binary(it.operator(), marked(it.left()), it.right(), it.at());
    }
    return expression instanceof Expression.Reference name && isFunction(name.symbol())
        ? new Expression.Binary(
            "|",
            name,
            new Expression.Constant(unit.table.dialect.functionAddressBits()),
            name.start())
        : expression;
  }

  /** Another name for a function is a function too. */
  private static boolean isFunction(Symbol symbol) {
    Symbol named = symbol;
    for (int step = 0;
        step < DEEPEST
            && !named.isFunction
            && named.definition instanceof Expression.Reference other;
        step++) {
      named = other.symbol();
    }
    return named.isFunction && named.isDefined();
  }

  /** A relative part of the label of an instruction that has another one shares its distance. */
  private Value part(Expression.Part part, long address) {
    Item.Instruction first =
        part.relocation().isRelative() && part.whole() instanceof Expression.Reference reference
            ? reference.symbol().instruction
            : null;
    if (first != null) {
      for (Candidate.Argument argument : first.chosen().arguments()) {
        if (argument.expression() instanceof Expression.Part other
            && other.relocation().isRelative()
            && !other.relocation().equals(part.relocation())) {
          return evaluate(other.whole(), first.address).part(part.relocation(), first.address);
        }
      }
    }
    return evaluate(part.whole(), address).part(part.relocation(), address);
  }

  Value valueOf(Expression.Reference reference) {
    Symbol symbol = reference.symbol();
    Expression definition = symbol.definition;
    if (symbol.isLabel || (definition == null && symbol.isWeak && !unit.isPart)) {
      return Value.address(symbol.address);
    }
    if (definition == null) {
      return Value.UNKNOWN;
    }
    Value value = symbol.remembered;
    if (value != null && symbol.rememberedIn == version) {
      return value;
    }
    Fault known = faults.get(symbol);
    if (known != null) {
      throw known;
    }
    if (symbol.isBeingEvaluated || depth >= DEEPEST) {
      String fault =
          symbol.isBeingEvaluated ? "itself" : "more than " + DEEPEST + " others in turn";
      throw new Fault(
          reference.start(),
          reference.end(),
          "'" + Cursor.decode(symbol.name) + "' is defined by " + fault);
    }
    symbol.isBeingEvaluated = true;
    depth++;
    try {
      value = evaluate(definition, 0);
    } catch (Fault fault) {
      faults.put(symbol, fault);
      throw fault;
    } finally {
      symbol.isBeingEvaluated = false;
      depth--;
    }
    symbol.remembered = value;
    symbol.rememberedIn = version;
    return value;
  }

  /**
   * The labels that an expression names, itself or through variables, but for those seen before.
   */
  static List<Symbol> labelsOf(Expression expression, Set<Symbol> seen) {
    List<Symbol> labels = new ArrayList<>();
    Deque<Expression> pending = new ArrayDeque<>(List.of(expression));
    while (!pending.isEmpty()) {
      for (Expression.Reference reference : pending.pop().references().toList()) {
        Symbol symbol = reference.symbol();
        if (!seen.add(symbol)) {
          continue;
        }
        if (symbol.isLabel) {
          labels.add(symbol);
        } else if (symbol.definition != null) {
          pending.push(symbol.definition);
        }
      }
    }
    return labels;
  }

  /** Reports a symbol that has no value. In a part of a program, only one that must be in it. */
  void requireDefined(Expression.Reference reference, boolean mustBeNear) {
    if (valueOf(reference).isKnown()) {
      return;
    }
    Symbol symbol = reference.symbol();
    boolean isDeclared = symbol.isDeclared || symbol.isWeak || symbol.isDefined();
    boolean isError = !unit.isPart || (!isDeclared && (mustBeNear || unit.isPrivate(symbol.name)));
    if (!isError && (isDeclared || !warnedOf.add(symbol))) {
      return;
    }
    String name = Cursor.decode(symbol.name);
    String message =
        symbol.isDefined()
            ? "'" + name + "' is defined by a symbol that is undefined"
            : "undefined label '" + name + "'";

    // Nearly all short names are one slip apart.
    String hint =
        name.length() < SHORTEST_HINTED || ++hints > MOST_HINTS
            ? ""
            : Choices.didYouMean(symbol.name, definedNames());
    unit.problems.add(
        new Problem(
            isError,
            reference.start(),
            reference.end(),
            message
                + (isError || !hint.isEmpty()
                    ? Cursor.decode(hint)
                    : "; its bits are left unknown")));
  }

  private List<String> definedNames() {
    return unit.symbols.values().stream().filter(Symbol::isDefined).map(it -> it.name).toList();
  }
}
