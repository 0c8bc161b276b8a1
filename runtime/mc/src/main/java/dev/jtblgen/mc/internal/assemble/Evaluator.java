package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.Choices;
import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes expressions from the places that the labels have now. */
final class Evaluator {
  /** Where a value is used. */
  record Site(Section section, long address) {}

  private static final int MOST_DEPTH = 200;
  private static final int SHORTEST_HINTED = 3;

  /** Each hint looks at every symbol. */
  private static final int MOST_HINTS = 20;

  private final Unit unit;
  private final Set<Symbol> warnedOf = new HashSet<>();

  /** The variables that could not be computed, so that a faulty chain is walked only once. */
  private Map<Symbol, SourceError> faults = new HashMap<>();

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

  /** The value of an expression that has no relative part. */
  Value evaluate(Expression expression) {
    return compute(expression, null);
  }

  /**
   * The value of an expression in an item.
   *
   * @param bindsGlobals whether, in an object, a global label of the same section is resolved
   *     without a relocation
   */
  Value evaluate(Expression expression, Site site, boolean bindsGlobals) {
    return seenFrom(site, compute(expression, site), bindsGlobals);
  }

  /**
   * As {@link #evaluate}, but a function's address gets the target's mode bits, such as the Thumb
   * bit.
   */
  Value evaluatePointer(Expression expression, Site site) {
    // In an object, the symbol's value already has the mode bits.
    boolean isMarked =
        unit.table.dialect.functionAddressBits() != 0 && unit.output != Output.OBJECT;
    return asPointer(evaluate(isMarked ? marked(expression) : expression, site, false));
  }

  /**
   * The value of an expression where a plain number would mean a distance or an offset, as in a
   * branch or {@code .org}. There, a scaled address such as {@code (x >> 2) << 2} must still count
   * as an address.
   */
  static Value asTarget(Expression expression, Value value) {
    return value.isKnown()
            && value.addresses() == 0
            && addressesIn(expression, new HashMap<>()) != 0
        ? Value.address(value.number())
        : value;
  }

  /** As {@link Value#addresses}, but scaling keeps the count. The expression must have a value. */
  private static int addressesIn(Expression expression, Map<Symbol, Integer> variables) {
    if (expression instanceof Expression.Binary binary) {
      int left = addressesIn(binary.left(), variables);
      int right = addressesIn(binary.right(), variables);
      return switch (binary.operator()) {
        case "+" -> left + right;
        case "-" -> left - right;
        case "*", "/", "<<", ">>", "&", "|", "^" -> left != 0 ? left : right;
        default -> 0;
      };
    }
    if (!(expression instanceof Expression.Reference reference)) {
      return 0;
    }
    Symbol symbol = reference.symbol();
    if (symbol.definition != null && !variables.containsKey(symbol)) {
      variables.put(symbol, addressesIn(symbol.definition, variables));
    }
    return variables.getOrDefault(symbol, 1);
  }

  private Value asPointer(Value value) {
    RelocatableValue deferred = value.deferred();
    return deferred != null
            && unit.table.dialect.functionAddressBits() != 0
            && deferred.added() instanceof Symbol symbol
            && symbol.isFunction()
        ? value.leftToLinker()
        : value;
  }

  private Value compute(Expression expression, @Nullable Site site) {
    if (expression instanceof Expression.Constant constant) {
      return Value.of(constant.value());
    }
    if (expression instanceof Expression.Binary binary) {
      return binary.apply(compute(binary.left(), site), compute(binary.right(), site));
    }
    if (expression instanceof Expression.Part part) {
      return part(part, site);
    }
    return valueOf((Expression.Reference) expression);
  }

  /** Notes which of a value's symbols lie in the section that uses the value. */
  private static Value seenFrom(Site site, Value value, boolean bindsGlobals) {
    RelocatableValue deferred = value.deferred();
    if (deferred == null || !(deferred.added() instanceof Symbol added)) {
      return value;
    }
    if (deferred.subtracted() instanceof Symbol start && start.section == site.section()) {
      return Value.of(deferred.from(start.address));
    }
    boolean isBound = bindsGlobals ? !added.isWeak : !added.isPreemptible();
    return Value.of(deferred.near(added.section == site.section() && isBound));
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
        step < MOST_DEPTH
            && !named.isFunction()
            && named.definition instanceof Expression.Reference other;
        step++) {
      named = other.symbol();
    }
    return named.isFunction() && named.isDefined();
  }

  /**
   * Evaluates a relocation. A relative one that names the label of an instruction with another
   * relative relocation shares that one's distance, as {@code %pcrel_lo} does.
   */
  private Value part(Expression.Part part, @Nullable Site site) {
    Item.Instruction first =
        part.relocation().isRelative() && part.whole() instanceof Expression.Reference reference
            ? reference.symbol().instruction
            : null;
    if (first != null) {
      for (Candidate.Argument argument : first.chosen().arguments()) {
        if (argument.expression() instanceof Expression.Part other
            && other.relocation().isRelative()
            && !other.relocation().equals(part.relocation())) {
          requirePairable(first, other, (Expression.Reference) part.whole(), site);
          return wholeOf(other, first.site()).part(part.relocation(), first.address);
        }
      }
    }
    return wholeOf(part, site).part(part.relocation(), site == null ? 0 : site.address());
  }

  private void requirePairable(
      Item.Instruction first,
      Expression.Part other,
      Expression.Reference label,
      @Nullable Site site) {
    // The inner relocation could name this label again, and evaluation would never end.
    if (other.whole().hasRelativePart()) {
      throw new SourceError(
          label.start(),
          label.end(),
          "this instruction has one relative relocation inside another");
    }
    if (unit.output == Output.OBJECT && site != null && site.section() != first.section) {
      throw new SourceError(label.start(), label.end(), "this instruction is in another section");
    }
  }

  private Value wholeOf(Expression.Part part, @Nullable Site site) {
    Value whole = compute(part.whole(), site);
    whole = part.relocation().isRelative() ? asTarget(part.whole(), whole) : whole;
    if (!unit.table.elf.needsLinker(part.relocation())) {
      return site == null ? whole : asPointer(seenFrom(site, whole, false));
    }
    if (unit.output == Output.IMAGE) {
      Expression.Reference name = part.whole().references().findFirst().orElseThrow();
      throw new SourceError(
          name.start(),
          name.end(),
          "only a linker computes '" + part.relocation() + "'; use -filetype=obj");
    }
    return unit.output == Output.LISTING ? Value.UNKNOWN : whole;
  }

  Value valueOf(Expression.Reference reference) {
    Symbol symbol = reference.symbol();
    if (symbol.definition != null) {
      Value value = definitionOf(reference, symbol.definition);
      return unit.output == Output.OBJECT && symbol.isExported() ? exported(symbol, value) : value;
    }
    if (unit.output == Output.OBJECT) {
      return Value.of(RelocatableValue.of(symbol, null, 0));
    }
    return symbol.isLabel || (symbol.isWeak && unit.output == Output.IMAGE)
        ? Value.address(symbol.address)
        : Value.UNKNOWN;
  }

  /** An exported alias is a symbol of its own, which another object may replace. */
  private static Value exported(Symbol alias, Value value) {
    RelocatableValue place = value.deferred();
    if (place != null && place.isAddress() && place.added() instanceof Symbol label) {
      alias.section = label.section;
      alias.address = label.address + place.addend();
    }
    return alias.section != null || (alias.isWeak && value.isKnown())
        ? Value.of(RelocatableValue.of(alias, null, 0))
        : value;
  }

  /** What a variable is set to. */
  Value definitionOf(Symbol variable) {
    return definitionOf(
        new Expression.Reference(variable, 0, 0), requireNonNull(variable.definition));
  }

  private Value definitionOf(Expression.Reference reference, Expression definition) {
    Symbol symbol = reference.symbol();
    Value value = symbol.remembered;
    if (value != null && symbol.rememberedIn == version) {
      return value;
    }
    SourceError known = faults.get(symbol);
    if (known != null) {
      throw known;
    }
    if (symbol.isBeingEvaluated || depth >= MOST_DEPTH) {
      String fault =
          symbol.isBeingEvaluated ? "itself" : "more than " + MOST_DEPTH + " others in turn";
      throw new SourceError(
          reference.start(),
          reference.end(),
          "'" + Cursor.decode(symbol.name) + "' is defined by " + fault);
    }
    symbol.isBeingEvaluated = true;
    depth++;
    try {
      value = evaluate(definition);
    } catch (SourceError fault) {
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
   * The labels that an expression names, directly or through variables. Symbols in {@code seen} are
   * skipped.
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

  /**
   * Reports a symbol that has no value. In a listing this is an error only for a private label or a
   * branch target, since other symbols may be defined elsewhere.
   */
  void requireDefined(Expression.Reference reference, boolean mustBeNear) {
    Value value = valueOf(reference);
    RelocatableValue deferred = value.deferred();
    if (value.isKnown()
        || (deferred != null
            && mayBeLinked(deferred.added())
            && mayBeLinked(deferred.subtracted()))) {
      return;
    }
    Symbol symbol = reference.symbol();
    boolean isDeclared = symbol.isDeclared || symbol.isWeak || symbol.isDefined();
    boolean isError =
        unit.output != Output.LISTING
            || (!isDeclared && (mustBeNear || unit.isPrivate(symbol.name)));
    if (!isError && (isDeclared || !warnedOf.add(symbol))) {
      return;
    }
    String name = Cursor.decode(symbol.name);
    String message =
        symbol.isDefined()
            ? "'" + name + "' is defined by a symbol that is undefined"
            : "undefined label '" + name + "'";

    // Nearly all short names differ by one letter, so a hint for them would be noise.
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

  /** Whether a symbol is defined here, or is one that another object may define. */
  private boolean mayBeLinked(RelocatableValue.@Nullable Anchor anchor) {
    return !(anchor instanceof Symbol symbol)
        || symbol.isDefined()
        || symbol.isExported()
        || !(symbol.isLocal || unit.isPrivate(symbol.name));
  }

  private List<String> definedNames() {
    return unit.symbols.values().stream().filter(Symbol::isDefined).map(it -> it.name).toList();
  }
}
