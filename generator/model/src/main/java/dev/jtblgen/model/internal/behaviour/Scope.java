package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.WordLocator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that a dag sees, and the field where its errors are placed. */
final class Scope {
  static final String TAG = "behaviour";
  static final String TYPE_TAG = "behaviour-type";

  final Translation translation;
  private final Definition record;
  private final String field;
  private final @Nullable Scope outer;
  private final boolean seesOperands;
  private final Map<String, Item> names = new LinkedHashMap<>();

  private Scope(
      Translation translation,
      Definition record,
      String field,
      @Nullable Scope outer,
      boolean seesOperands) {
    this.translation = translation;
    this.record = record;
    this.field = field;
    this.outer = outer;
    this.seesOperands = seesOperands;
  }

  static Scope ofInstruction(Translation translation, Definition record, String field) {
    return new Scope(translation, record, field, null, true);
  }

  /** The scope of a fragment or a meaning, which starts with no names. */
  static Scope closed(Translation translation, Definition record, String field) {
    return new Scope(translation, record, field, null, false);
  }

  /** A scope with no names whose errors are placed in this scope's field, for a {@code PatFrag}. */
  Scope closed() {
    return closed(translation, record, field);
  }

  Scope nested() {
    return new Scope(translation, record, field, this, seesOperands);
  }

  Processor processor() {
    return translation.processor;
  }

  void bind(String name, Item item) {
    names.put(name, item.called("$" + name));
  }

  Optional<Item> find(String name) {
    Item own = names.get(name);
    if (own != null) {
      return Optional.of(own);
    }
    if (outer != null) {
      return outer.find(name);
    }
    return seesOperands ? Operands.find(name, this) : Optional.empty();
  }

  Item require(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private DiagnosticException unknown(String name) {
    List<String> known = new ArrayList<>(seesOperands ? translation.operandNames() : List.of());
    for (Scope each = this; each != null; each = each.outer) {
      known.addAll(each.names.keySet());
    }
    String kinds = seesOperands ? "an operand" : "a parameter";
    String message = "$%s is neither %s nor a temporary that is set by now".formatted(name, kinds);
    return WordLocator.suggest(error("unknown-operand", "$" + name, message), record, name, known);
  }

  /** An error at {@code word}, if the record itself spells that out. */
  DiagnosticException error(String tag, String word, String message) {
    return new DiagnosticException(
        WordLocator.narrow(
            record.errorAt(field, tag, message), record, field, List.of(word), false));
  }

  DiagnosticException error(String word, String message) {
    return error(TAG, word, message);
  }

  DiagnosticException typeError(String word, String message) {
    return error(TYPE_TAG, word, message);
  }

  void requireCount(String word, List<?> operands, int least, int most) {
    if (operands.size() < least || operands.size() > most) {
      String count =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE ? "at least " + least : least + " or " + most;
      throw error(
          "operand-count",
          word,
          "'%s' takes %s operand%s, not %d"
              .formatted(word, count, count.matches("(at least )?1") ? "" : "s", operands.size()));
    }
  }

  /** An item in the type that its user needs. */
  Expr at(Item item, Type type) {
    return checked(item, type, item.maker().apply(item.isFixed() ? item.types().get(0) : type));
  }

  /** An item in the type that the source states for it, which a register or a number may take. */
  Item stated(Item item, Type type) {
    Expr value = checked(item, type, item.maker().apply(type));
    return item.madeBy(any -> value).fixed(type);
  }

  private Expr checked(Item item, Type type, Expr value) {
    if (value.type().equals(type)) {
      return value;
    }
    throw value.type().equals(Type.NONE)
        ? noValue(item)
        : typeError(
            item.word(),
            "'%s' is %s where %s is needed".formatted(item.word(), value.type(), type));
  }

  /** An item in its own type. */
  Expr any(Item item) {
    if (item.isStep()) {
      throw noValue(item);
    }
    if (item.types().isEmpty()) {
      throw typeError(
          item.word(),
          "nothing decides the type of '%1$s'; state one, as in (i32 %2$s)"
              .formatted(
                  item.word(),
                  item.word().matches("[-$\\d].*") ? item.word() : "(" + item.word() + " ...)"));
    }
    return at(item, item.types().get(0));
  }

  /** An item as an integer of any width. */
  Expr integer(Item item) {
    Optional<Type> preferred = item.types().stream().filter(Type::isScalarInteger).findFirst();
    Expr value = preferred.isPresent() ? at(item, preferred.get()) : any(item);
    if (!value.type().isScalarInteger()) {
      throw typeError(
          item.word(),
          "'%s' is %s where an integer is needed".formatted(item.word(), value.type()));
    }
    return value;
  }

  /** An item as an integer, of the type {@code otherwise} if the item prefers no type. */
  Expr integer(Item item, Type otherwise) {
    return item.types().isEmpty() ? at(item, otherwise) : integer(item);
  }

  Expr address(Item item) {
    return integer(item, processor().pointer());
  }

  Expr step(Item item) {
    if (!item.isStep() || item.origin() instanceof Item.Origin.Named) {
      throw error(
          item.word(), "'" + item.word() + "' is not a step; to keep a value, give it to 'set'");
    }
    return item.maker().apply(Type.NONE);
  }

  private DiagnosticException noValue(Item item) {
    return typeError(item.word(), "'" + item.word() + "' has no value");
  }
}
