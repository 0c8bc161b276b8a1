package dev.jtblgen.verify.internal.code;

import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.EncodedOperand;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.NumberSet;
import dev.jtblgen.verify.internal.logic.Obligation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Translates the predicates, transforms and formulas of one description. Thread-safe.
 *
 * <p>A condition that cannot be translated may be true or false, and leaves a gap in the
 * obligation. A number that cannot be translated is an {@code UndecidedException}.
 */
public final class JavaTranslator {
  private final JavaSyntax syntax = new JavaSyntax();
  private final Map<String, Operand.Range> ranges;
  private final Map<String, NumberSet> listed = new ConcurrentHashMap<>();

  /** {@code ranges} has the encoded operands, by their names in Java. */
  public JavaTranslator(Map<String, Operand.Range> ranges) {
    this.ranges = Map.copyOf(ranges);
  }

  /** Whether the body of a predicate accepts a node. */
  public Expr test(String body, MatchedNode node, Obligation obligation) {
    Interpreter interpreter = new Interpreter(this, obligation, variablesOf(node));
    return interpreter.orUnknown(() -> interpreter.run(syntax.body(body), 1));
  }

  /** The {@code long} that the body of a transform makes of a node. */
  public Expr transform(String body, MatchedNode node, Obligation obligation) {
    return new Interpreter(this, obligation, variablesOf(node)).run(syntax.body(body), Long.SIZE);
  }

  /** The {@code long} that an expression gives, for the values of its variables. */
  public Expr number(String expression, Map<String, Expr> variables, Obligation obligation) {
    Map<String, JavaValue> values = new HashMap<>();
    variables.forEach((name, value) -> values.put(name, new JavaValue.Primitive(value)));
    return new Interpreter(this, obligation, values)
        .run(syntax.body("return " + expression + "\n;"), Long.SIZE);
  }

  private static Map<String, JavaValue> variablesOf(MatchedNode node) {
    Map<String, JavaValue> variables = new HashMap<>(Map.of("N", new JavaValue.Node(node)));
    if (node.value().isPresent()) {
      variables.put("Imm", new JavaValue.Primitive(node.number()));
    }
    return variables;
  }

  Optional<Operand.Range> range(String name) {
    return Optional.ofNullable(ranges.get(name));
  }

  /** Whether an operand takes an {@code i64}. */
  public Expr takes(Operand.Range range, Expr number, Obligation obligation) {
    EncodedOperand encoded = range.encoded().orElse(null);
    Expr isWithin = isBetween(number, range.least(), range.most());
    if (range.multipleOf() > 1) {
      isWithin =
          isWithin.and(number.apply(Operation.SREM, number.like(range.multipleOf())).isEqualTo(0));
    }
    if (encoded == null) {
      return isWithin;
    }
    if (encoded.encoding().isEmpty()) {
      NumberSet all = listed.computeIfAbsent(encoded.name(), name -> valuesOf(encoded));
      return isWithin.and(number.pool().member(number, all));
    }
    Expr zero = number.pool().constant(I64, 0);
    Expr field =
        number(
                encoded.encoding().get().asNumber(),
                Map.of("Field", zero, "Imm", number),
                obligation)
            .unsigned(encoded.width())
            .unsigned(Long.SIZE);
    Expr value =
        number(encoded.value().asNumber(), Map.of("Field", field, "Imm", zero), obligation)
            .unsigned(encoded.typeWidth())
            .signed(Long.SIZE);
    Expr takes = isWithin.and(value.isEqualTo(number));
    return encoded
        .condition()
        .map(it -> number(it.asNumber(), Map.of("Field", field, "Imm", value), obligation))
        .map(isValid -> takes.and(isValid.isNotZero()))
        .orElse(takes);
  }

  public static Expr isBetween(Expr number, long least, long most) {
    return number
        .compare(Condition.SETGE, number.like(least))
        .and(number.compare(Condition.SETLE, number.like(most)));
  }

  private static NumberSet valuesOf(EncodedOperand operand) {
    int unused = Long.SIZE - operand.typeWidth();
    return new NumberSet(
        operand.validFields().orElseThrow().stream()
            .mapToLong(field -> operand.value().evaluate(field, 0) << unused >> unused));
  }
}
