package dev.jtblgen.lang.internal.elaborate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.EvaluationError;
import dev.jtblgen.lang.internal.eval.Pending;
import dev.jtblgen.lang.internal.eval.Reporter;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.TypeName;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where in the program the elaborators are, and the global names that are not records. */
final class Context {
  record Multiclass(Template template, long at, List<Pending> content) {}

  private static final int MOST_OTHER_USES = 10;

  final World world;
  final Reporter reporter;
  final Map<String, Multiclass> multiclasses = new HashMap<>();
  final Map<String, Type> typeAliases = new HashMap<>();

  Observer observer = new Observer();
  Scope scope = new Scope(null, null, null);

  /** The class or def being read. */
  @Nullable Entity record;

  @Nullable Multiclass multiclass;

  /** For each unknown name, the index of its diagnostic. */
  private final Map<String, Integer> unknownNames = new LinkedHashMap<>();

  Context(World world) {
    this.world = world;
    this.reporter = world.reporter;
  }

  /** Frees what was read, so that there is enough memory to report an out-of-memory error. */
  void release() {
    multiclasses.clear();
    scope = new Scope(null, null, null);
    record = null;
    multiclass = null;
    observer = new Observer();
    world.release();
  }

  Entity findClass(Symbol name, long at) {
    observer.type(name, at);
    Entity found = world.classes.get(name.text);
    if (found == null) {
      throw unknown("class", name, at, world.classes.keySet());
    }
    return found;
  }

  Type resolve(TypeName name) {
    if (name instanceof TypeName.Simple simple) {
      return switch (simple.keyword()) {
        case BIT -> Type.BIT;
        case INT -> Type.INT;
        case STRING -> Type.STRING;
        case DAG -> Type.DAG;
      };
    } else if (name instanceof TypeName.ListType list) {
      return Type.listOf(resolve(list.element()));
    } else if (name instanceof TypeName.BitsOf bits) {
      if (bits.width() < 0 || bits.width() > Limit.BITS_WIDTH.most) {
        throw reporter.error(
            "limit",
            name.at(),
            bits.width() < 0 ? "a width cannot be negative" : Limit.BITS_WIDTH.message());
      }
      return Type.bits((int) bits.width());
    }
    Symbol symbol = ((TypeName.Named) name).name();
    observer.type(symbol, name.at());
    Type alias = typeAliases.get(symbol.text);
    Entity named = world.classes.get(symbol.text);
    if (alias == null && named == null) {
      List<String> known =
          new ArrayList<>(List.of("bit", "bits", "code", "dag", "int", "list", "string", "let"));
      known.addAll(world.classes.keySet());
      known.addAll(typeAliases.keySet());
      throw unknown("type", symbol, name.at(), known);
    }
    return alias != null ? alias : requireNonNull(named).template().instanceType;
  }

  /** Reports a name that means nothing. Its other uses become notes of the first error. */
  Abort unknown(String kind, Symbol name, long at, Iterable<String> known) {
    if (kind.equals("name") ? world.lostNames.hasDef(name.text) : world.lostNames.has(name.text)) {
      return new Abort();
    }
    Integer earlier = unknownNames.get(name.text);
    if (earlier != null) {
      addNote(
          earlier, Note.at(reporter.span(at), "'" + name + "' is also used here"), MOST_OTHER_USES);
      return new Abort();
    }
    String actual = kindOf(name.text);
    String message =
        actual.isEmpty()
            ? "unknown " + kind + " '" + name + "'"
            : "'"
                + name
                + "' is a "
                + actual
                + ", not a "
                + (kind.equals("name") ? "value" : kind)
                + adviceFor(actual, kind, name);
    Diagnostic error = Diagnostic.error("unknown-" + kind, reporter.span(at), message);
    int index =
        reporter.add(
            actual.isEmpty() ? error.suggesting(name.text, world.candidates(known)) : error);
    if (index >= 0 && actual.isEmpty()) {
      unknownNames.put(name.text, index);
    }
    return new Abort();
  }

  private String kindOf(String name) {
    return world.classes.containsKey(name)
        ? "class"
        : multiclasses.containsKey(name) ? "multiclass" : world.defs.containsKey(name) ? "def" : "";
  }

  private static String adviceFor(String actual, String wanted, Symbol name) {
    return switch (actual + " as " + wanted) {
      case "class as name" -> "; write '" + name + "<>' for an instance of it";
      case "class as multiclass" -> "; use 'def' with a class";
      case "multiclass as class" -> "; use 'defm' with a multiclass";
      default -> "";
    };
  }

  /** At the end of the load, points out the unknown names that were merely used too early. */
  void noteLateDefinitions() {
    for (Map.Entry<String, Integer> unknown : unknownNames.entrySet()) {
      String name = unknown.getKey();
      Entity later = world.defs.getOrDefault(name, world.classes.get(name));
      Multiclass laterMulticlass = multiclasses.get(name);
      long at =
          later != null ? later.at : laterMulticlass != null ? laterMulticlass.at() : Place.NONE;
      if (at != Place.NONE) {
        addNote(
            unknown.getValue(),
            Note.at(reporter.span(at), "it is defined here, but must be defined before its use"),
            Integer.MAX_VALUE);
      }
    }
  }

  private void addNote(int index, Note note, int mostNotes) {
    Diagnostic diagnostic = reporter.diagnostics().get(index);
    if (diagnostic.notes().size() < mostNotes) {
      reporter.diagnostics().set(index, diagnostic.withNotes(List.of(note)));
    }
  }

  /** Reports a value of the wrong type, unless an earlier error may be why. */
  Abort mismatch(long at, String expectation, Term value) {
    if (value.type().isDamaged()
        || (value instanceof DefTerm reference && reference.def.isDamaged)) {
      return new Abort();
    }
    return reporter.error("type-mismatch", at, expectation + ", but " + Wording.whatItIs(value));
  }

  /** Applies an operator where it is written. */
  Term apply(Operation.Head head, Term... operands) {
    try {
      return world.folder.apply(head, operands, record, false);
    } catch (EvaluationError error) {
      throw failed(error);
    } catch (Limit.Exceeded exceeded) {
      throw exceeded.locate(head.at());
    }
  }

  Term apply(Operator operator, Type type, long at, Term... operands) {
    return apply(new Operation.Head(operator, type, at), operands);
  }

  Abort failed(EvaluationError error) {
    reporter.failed(error, record, null);
    return new Abort();
  }
}
