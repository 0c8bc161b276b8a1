package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The pending literals of instructions such as {@code ldr r0, =x}, until a literal pool holds them.
 */
final class LiteralPools {
  /** What the label of an entry holds. */
  record Literal(Expression value, int bytes, int start, int end) {}

  private final Unit unit;

  /**
   * Labels for possible entries. A statement is parsed once for each form, before it is known to
   * need an entry.
   */
  private final Map<List<Object>, Symbol> offered = new HashMap<>();

  private final Map<Section, Set<Symbol>> pending = new LinkedHashMap<>();

  LiteralPools(Unit unit) {
    this.unit = unit;
  }

  /**
   * The label that an entry for the literal would have. Equal literals in a section share a label.
   */
  Symbol offer(Literal literal, String written) {
    unit.hasNamedASymbol = true;
    Object value =
        literal.value() instanceof Expression.Reference it ? it.symbol() : literal.value();
    return offered.compute(
        List.of(unit.current, value, literal.bytes()),
        (key, known) -> {
          Symbol label = known == null || known.isDefined() ? new Symbol(written) : known;
          label.literal = label.literal == null ? literal : label.literal;
          return label;
        });
  }

  static boolean isNeededBy(Candidate candidate) {
    return candidate.references().anyMatch(it -> it.symbol().literal != null);
  }

  /** Makes the entries that an instruction names. */
  void keep(Item.Instruction instruction) {
    instruction.candidates.stream()
        .flatMap(Candidate::references)
        .map(Expression.Reference::symbol)
        .filter(it -> it.literal != null)
        .forEach(it -> pending.computeIfAbsent(unit.current, key -> new LinkedHashSet<>()).add(it));
  }

  /** Places the current section's entries here. */
  void flush() {
    for (Symbol label : pending.getOrDefault(unit.current, Set.of())) {
      Literal literal = requireNonNull(label.literal);
      unit.current.align(literal.start(), literal.bytes(), OptionalInt.of(0), Long.MAX_VALUE);
      unit.place(label);
      unit.add(new Item.Datum(literal.start(), literal.end(), literal.bytes(), literal.value()));
    }
    pending.remove(unit.current);
  }

  /** Places what is left at the end of each section. */
  void finish() {
    for (Section section : List.copyOf(pending.keySet())) {
      unit.current = section;
      flush();
    }
  }
}
