package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Occurrence.Role;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.index.IndexBuilder;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Records the defs that {@code !cast} and {@code !exists} find by their names. */
final class Lookups {
  /** An operand that is no plain string. */
  private static final class Computed {
    final long at;
    final Term name;

    /** The defs that it found. They may be unfinished, and may be dropped later as duplicates. */
    final List<Entity> found = new ArrayList<>(1);

    /** The statements of the same multiclass that make a def whose name is the same expression. */
    List<Declaration> makers = List.of();

    Computed(long at, Term name) {
      this.at = at;
      this.name = name;
    }
  }

  private final IndexBuilder index;
  private final List<Expression.Text> literals = new ArrayList<>();
  private final List<Computed> computed = new ArrayList<>();

  /** By the start of the operator's place. */
  private final Map<Integer, Computed> operators = new HashMap<>();

  Lookups(IndexBuilder index) {
    this.index = index;
  }

  void add(Expression.Bang operator, Term name) {
    Expression operand = operator.operands().get(0);
    if (operand instanceof Expression.Text text && text.isPlain()) {
      literals.add(text);
    } else {
      Computed lookup = new Computed(operand.at(), name);
      computed.add(lookup);
      operators.put(Place.start(operator.at()), lookup);
    }
  }

  void found(Entity def, long operatorAt) {
    Computed lookup = operators.get(Place.start(operatorAt));
    if (lookup != null) {
      lookup.found.add(def);
    }
  }

  /** Matches the lookups of a multiclass with its own defs, in case nothing instantiates it. */
  void finishMulticlass(long at, List<Entity> prototypes) {
    Map<Term, Entity> byName = new HashMap<>();
    for (int i = computed.size() - 1; i >= 0; i--) {
      Computed lookup = computed.get(i);
      if (Place.start(lookup.at) < Place.start(at)) {
        break;
      } else if (byName.isEmpty()) {
        prototypes.forEach(def -> byName.putIfAbsent(def.nameTerm, def));
      }
      Entity def = byName.get(lookup.name);
      lookup.makers = def == null ? List.of() : index.records.makersOf(def);
    }
  }

  /** A plain string may name a def that comes later, in a class that nothing instantiates. */
  void finish(Map<String, Entity> defs) {
    for (Expression.Text literal : literals) {
      Entity def = defs.get(literal.bytes());
      if (def != null) {
        index.mention(literal.contentAt(), Role.LOOKUP, index.records.of(def));
      }
    }
    for (Computed lookup : computed) {
      for (Entity def : lookup.found) {
        if (def.ordinal >= 0) {
          index.mention(lookup.at, Role.LOOKUP, index.records.of(def));
        }
      }
      if (lookup.found.isEmpty()) {
        lookup.makers.forEach(maker -> index.mention(lookup.at, Role.LOOKUP, maker));
      }
    }
  }
}
