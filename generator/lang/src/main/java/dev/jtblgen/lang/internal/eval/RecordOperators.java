package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators that ask about types and defs. Null means that the answer must wait. */
final class RecordOperators {
  private final World world;

  RecordOperators(World world) {
    this.world = world;
  }

  @Nullable Term cast(Head head, Term value, @Nullable Entity owner, boolean isFinal) {
    Type type = head.type();
    if (type.kind == Type.Kind.STRING) {
      IntTerm number = Conversions.toInt(value);
      if (number != null) {
        return StringTerm.of(Long.toString(number.value));
      } else if (value instanceof DefTerm reference) {
        return reference.def.nameTerm;
      }
    } else if (type.isRecord() && value instanceof StringTerm name) {
      return lookUp(head, name.bytes, owner, isFinal);
    }
    return Conversions.convert(value, type);
  }

  /** A def is not listed until it is finished, but its last pass may name it. */
  private @Nullable Entity find(Head head, String name, @Nullable Entity owner, boolean isFinal) {
    Entity def = world.defs.get(name);
    if (def == null && isFinal && owner != null && owner.name.equals(name)) {
      def = owner;
    }
    if (def != null && world.onLookup != null) {
      world.onLookup.accept(def, head.at());
    }
    return def;
  }

  private @Nullable Term lookUp(Head head, String name, @Nullable Entity owner, boolean isFinal) {
    Entity def = find(head, name, owner, isFinal);
    if (def == null && !isFinal) {
      return null;
    } else if (def != null && def.ancestry.type().isA(head.type())) {
      return def.reference();
    } else if (def == null ? world.lostNames.hasDef(name) : def.isDamaged) {
      return world.poison(head.type());
    }
    String shown = ByteStrings.decode(name);
    throw def == null
        ? new EvaluationError(
            "unknown-def",
            head.at(),
            "no def is named '" + shown + "' at this point",
            name,
            world.candidates(world.defs.keySet()))
        : new EvaluationError(
            "type-mismatch", head.at(), "'" + shown + "' is not " + Wording.a(head.type()));
  }

  static @Nullable Term isA(Term value, Type type) {
    if (value instanceof UnsetTerm) {
      return null;
    } else if (value.type().convertsTo(type)) {
      return IntTerm.of(true);
    }
    // A def that is not known yet may have more classes than its declared type says.
    return type.isRecord() && value.has(Term.OPEN) ? null : IntTerm.of(false);
  }

  @Nullable Term exists(Head head, Term name, @Nullable Entity owner, boolean isFinal) {
    if (!(name instanceof StringTerm text)) {
      return null;
    }
    Entity def = find(head, text.bytes, owner, isFinal);
    return def == null && !isFinal
        ? null
        : IntTerm.of(def != null && def.ancestry.type().isA(head.subject()));
  }

  @Nullable Term instances(Head head, Term pattern) {
    if (!(pattern instanceof StringTerm text)) {
      return null;
    }
    PosixRegex regex = new PosixRegex(world, text.bytes, head.at());
    world.spend(world.defsInOrder.size());
    List<Entity> found = new ArrayList<>();
    for (Entity def : world.defsInOrder) {
      if (def.ancestry.type().isA(head.subject()) && regex.isFoundIn(def.name)) {
        found.add(def);
      }
    }
    found.sort(Entity.NameOrder.NUMERIC);
    Term[] references = new Term[found.size()];
    for (int i = 0; i < references.length; i++) {
      references[i] = found.get(i).reference();
    }
    return new ListTerm(head.type(), references);
  }
}
