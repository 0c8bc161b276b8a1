package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators on dags. Null means that an operand is not known. */
final class DagOperators {
  private DagOperators() {}

  static @Nullable Term fold(Head head, DagTerm dag, Term[] operands) {
    Term last = operands[operands.length - 1];
    return switch (head.operator()) {
      case CON -> last instanceof DagTerm other ? concatenate(head, dag, other) : null;
      case GETDAGOP -> operator(head, dag);
      case GETDAGOPNAME -> nameOf(dag, 0);
      case SETDAGOP -> last instanceof DefTerm ? withName(withPart(dag, 0, last), 0, null) : null;
      case SETDAGOPNAME -> last instanceof StringTerm name ? withName(dag, 0, name.bytes) : null;
      default -> {
        int index = partFor(head, dag, operands[1]);
        yield index < 0 ? null : foldArgument(head, dag, index, last);
      }
    };
  }

  private static Term foldArgument(Head head, DagTerm dag, int index, Term last) {
    return switch (head.operator()) {
      case GETDAGARG ->
          dag.parts[index].type().convertsTo(head.type()) ? dag.parts[index] : UnsetTerm.INSTANCE;
      case GETDAGNAME -> nameOf(dag, index);
      case SETDAGARG -> withPart(dag, index, last);
      // llvm-tblgen does not wait for the name: one that is not known yet counts as none.
      default -> withName(dag, index, last instanceof StringTerm name ? name.bytes : null);
    };
  }

  /**
   * The index of the part that an argument's position or name selects, or -1 if the key is not
   * known.
   */
  private static int partFor(Head head, DagTerm dag, Term key) {
    if (key instanceof IntTerm position) {
      if (position.value < 0 || position.value >= dag.argumentCount()) {
        throw new EvaluationError(
            "out-of-range", head.at(), dag.describe() + " has no argument " + position.value);
      }
      return (int) position.value + 1;
    } else if (key instanceof StringTerm name) {
      List<String> names = new ArrayList<>();
      for (int i = 1; i < dag.names.length; i++) {
        String candidate = dag.names[i];
        if (name.bytes.equals(candidate)) {
          return i;
        } else if (candidate != null) {
          names.add(candidate);
        }
      }
      throw new EvaluationError(
          "out-of-range",
          head.at(),
          dag.describe() + " has no argument named '" + ByteStrings.decode(name.bytes) + "'",
          name.bytes,
          names);
    }
    return -1;
  }

  private static Term nameOf(DagTerm dag, int index) {
    String name = dag.names[index];
    return name == null ? UnsetTerm.INSTANCE : StringTerm.of(name);
  }

  private static DagTerm withPart(DagTerm dag, int index, Term part) {
    Term[] parts = dag.parts.clone();
    parts[index] = part;
    return new DagTerm(parts, dag.names);
  }

  private static DagTerm withName(DagTerm dag, int index, @Nullable String name) {
    @Nullable String[] names = dag.names.clone();
    names[index] = name;
    return new DagTerm(dag.parts, names);
  }

  private static Term operator(Head head, DagTerm dag) {
    Term operator = dag.operator();
    if (!operator.type().isA(head.type())) {
      throw new EvaluationError(
          "type-mismatch",
          head.at(),
          "the operator of " + dag.describe() + " is not " + Wording.a(head.type()));
    }
    return operator;
  }

  private static @Nullable Term concatenate(Head head, DagTerm first, DagTerm second) {
    Term left = first.operator();
    Term right = second.operator();
    if (!(left instanceof DefTerm || left instanceof UnsetTerm)
        || !(right instanceof DefTerm || right instanceof UnsetTerm)) {
      return null;
    } else if (left instanceof DefTerm && right instanceof DefTerm && left != right) {
      throw new EvaluationError(
          "invalid-operand",
          head.at(),
          "!con needs dags with the same operator, but got '"
              + left.describe()
              + "' and '"
              + right.describe()
              + "'");
    }
    int length = first.parts.length + second.argumentCount();
    Limit.LIST_LENGTH.check(length);
    Term[] parts = Terms.copyOf(first.parts, length);
    @Nullable String[] names = Arrays.copyOf(first.names, length);
    System.arraycopy(second.parts, 1, parts, first.parts.length, second.argumentCount());
    System.arraycopy(second.names, 1, names, first.parts.length, second.argumentCount());
    parts[0] = left instanceof DefTerm ? left : right;
    names[0] = names[0] != null ? names[0] : second.names[0];
    return new DagTerm(parts, names);
  }

  /** {@code !dag}. Either list may be unset, but not both. */
  static @Nullable Term build(Term operator, Term arguments, Term names) {
    Term sized = arguments instanceof UnsetTerm ? names : arguments;
    if (!(sized instanceof ListTerm list)
        || !(names instanceof UnsetTerm
            || (names instanceof ListTerm given && given.parts.length == list.parts.length))) {
      return null;
    }
    Term[] parts = new Term[list.parts.length + 1];
    @Nullable String[] partNames = new String[parts.length];
    parts[0] = operator;
    for (int i = 1; i < parts.length; i++) {
      parts[i] = arguments instanceof ListTerm values ? values.parts[i - 1] : arguments;
      Term name = names instanceof ListTerm given ? given.parts[i - 1] : names;
      if (name instanceof StringTerm text) {
        partNames[i] = text.bytes;
      } else if (!(name instanceof UnsetTerm)) {
        return null;
      }
    }
    return new DagTerm(parts, partNames);
  }
}
