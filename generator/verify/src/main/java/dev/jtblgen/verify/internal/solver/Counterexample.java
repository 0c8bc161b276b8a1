package dev.jtblgen.verify.internal.solver;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Values for which a claim fails. They are always recomputed by the table of operations, even if z3
 * found them.
 *
 * @param inputs the rule's variables, and then the other state that the claim depends on
 */
public record Counterexample(
    String subject,
    List<String> circumstances,
    Map<String, BitValue> inputs,
    BitValue wanted,
    BitValue computed) {

  static Counterexample of(Obligation obligation, Obligation.Claim claim, Valuation values) {
    Map<String, BitValue> inputs = new LinkedHashMap<>();
    obligation.inputs().forEach((name, value) -> inputs.put(name, values.of(value)));
    claim.details().forEach((name, value) -> inputs.put(name, values.of(value)));
    Map<Integer, SortedMap<BigInteger, BitValue>> memories = new HashMap<>();
    for (Expr part : Expr.partsOf(List.of(claim.wanted(), claim.computed()))) {
      if (part.head() instanceof Expr.Variable variable && !variable.name().startsWith("#")) {
        inputs.putIfAbsent(variable.name(), values.of(part));
      } else if (part.head() instanceof Expr.InitialByte initial) {
        memories
            .computeIfAbsent(initial.space(), space -> new TreeMap<>())
            .put(values.of(part.operand(0)).bits(), values.of(part));
      }
    }
    new TreeMap<>(memories)
        .forEach(
            (space, bytes) ->
                bytes.forEach(
                    (address, value) ->
                        inputs.put(
                            "memory"
                                + (space == 0 ? "" : space)
                                + "[0x"
                                + address.toString(16)
                                + "]",
                            value)));
    return new Counterexample(
        claim.subject(),
        obligation.circumstances(),
        inputs,
        values.of(claim.wanted()),
        values.of(claim.computed()));
  }

  /** The inputs as a list, such as {@code $x = i8 0xff (-1), $y = i8 0x0}. */
  public String inputsText() {
    List<String> each = new ArrayList<>();
    inputs.forEach((name, value) -> each.add(name + " = " + text(value)));
    return String.join(", ", each);
  }

  /** The bits, and the number too where the bits do not show it at a glance. */
  public static String text(BitValue value) {
    ValueType type = value.type();
    if (type.equals(ValueType.I1)) {
      return value.isZero() ? "false" : "true";
    }
    if (type.equals(ValueType.F32)) {
      return value + " (" + Float.intBitsToFloat(value.bits().intValue()) + ")";
    }
    if (type.equals(ValueType.F64)) {
      return value + " (" + Double.longBitsToDouble(value.bits().longValue()) + ")";
    }
    boolean isDigit = value.bits().compareTo(BigInteger.TEN) < 0;
    return type.isInteger() && !type.isVector() && !isDigit
        ? value + " (" + value.signed() + ")"
        : value.toString();
  }
}
