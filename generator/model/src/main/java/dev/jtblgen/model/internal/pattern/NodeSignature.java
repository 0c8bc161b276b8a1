package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What an {@code SDNode} or an {@code Intrinsic} takes and gives.
 *
 * @param operands how many it takes; -1 for any number
 * @param constraints on its results and then its operands, numbered together
 */
record NodeSignature(
    Shape shape, int results, int operands, List<Constraint> constraints, boolean isCommutative) {

  private static final Set<String> OVERLOADED = Set.of("Any", "iAny", "fAny", "pAny");
  private static final Map<String, String> FAMILIES =
      Map.of("SDTCisPtrTy", "iPTR", "SDTCisInt", "iAny", "SDTCisFP", "fAny", "SDTCisVec", "vAny");

  /** A limit on the types of a node's results and operands. */
  sealed interface Constraint {
    int position();

    /** The position that it relates to, or its own. */
    default int other() {
      return position();
    }

    default int lastPosition() {
      return Math.max(position(), other());
    }

    /** {@code type} is a value type, or one such as {@code iAny} that stands for several. */
    record Is(int position, String type) implements Constraint {}

    record Same(int position, int other) implements Constraint {}

    record SameSize(int position, int other) implements Constraint {}

    record Smaller(int position, int other) implements Constraint {}
  }

  /** The fewest operands that a use of the node has. */
  int leastOperands() {
    int least = Math.max(0, operands);
    for (Constraint constraint : constraints) {
      least = Math.max(least, constraint.lastPosition() + 1 - results);
    }
    return least;
  }

  static NodeSignature of(Definition record) {
    return record.isSubclassOf("SDNode") ? ofNode(record) : ofIntrinsic(record);
  }

  private static NodeSignature ofNode(Definition record) {
    Definition profile = record.getDef("TypeProfile");
    long results = profile.getInt("NumResults");
    long operands = profile.getInt("NumOperands");
    if (results < 0 || operands < -1 || operands > Short.MAX_VALUE || results > Short.MAX_VALUE) {
      throw new DiagnosticException(
          profile.error("type-profile", "the number of results or operands is out of range"));
    }
    return new NodeSignature(
        record
            .findString("Operation")
            .<Shape>map(Shape.Generic::new)
            .orElseGet(() -> new Shape.Named(record.getString("Opcode"), false)),
        (int) results,
        (int) operands,
        profile.getDefs("Constraints").stream()
            .map(each -> constraint(each, operands < 0 ? Short.MAX_VALUE : results + operands))
            .toList(),
        operands >= 2 && lists(record, "Properties", "SDNPCommutative"));
  }

  private static Constraint constraint(Definition record, long positions) {
    int position = position(record, "OperandNum", positions);
    if (record.isSubclassOf("SDTCisSameAs")) {
      return new Constraint.Same(position, position(record, "OtherOperandNum", positions));
    }
    if (record.isSubclassOf("SDTCisSameSizeAs")) {
      return new Constraint.SameSize(position, position(record, "OtherOperandNum", positions));
    }
    if (record.isSubclassOf("SDTCisOpSmallerThanOp")) {
      return new Constraint.Smaller(position, position(record, "BigOperandNum", positions));
    }
    for (String parent : record.superclasses()) {
      String family = FAMILIES.get(parent);
      if (family != null) {
        return new Constraint.Is(position, family);
      }
    }
    return new Constraint.Is(position, record.getDef("VT").name());
  }

  private static int position(Definition record, String field, long positions) {
    long position = record.getInt(field);
    if (position < 0 || position >= positions) {
      throw Description.error(
          record,
          field,
          "type-profile",
          "there is no number " + position + " among " + positions + " results and operands");
    }
    return (int) position;
  }

  private static NodeSignature ofIntrinsic(Definition record) {
    List<Definition> types = new ArrayList<>(record.getDefs("RetTypes"));
    int results = types.size();
    types.addAll(record.getDefs("ParamTypes"));
    List<Integer> overloaded =
        IntStream.range(0, types.size())
            .filter(at -> OVERLOADED.contains(types.get(at).getDef("VT").name()))
            .boxed()
            .toList();
    List<Constraint> constraints = new ArrayList<>();
    for (int at = 0; at < types.size(); at++) {
      Definition type = types.get(at);
      constraints.add(
          type.isSubclassOf("LLVMMatchType")
              ? new Constraint.Same(at, overloaded.get(position(type, "Number", overloaded.size())))
              : new Constraint.Is(at, type.getDef("VT").name()));
    }
    String name =
        RecordNames.intrinsicName(record)
            .orElseThrow(
                () ->
                    new DiagnosticException(
                        record.error(
                            "intrinsic-name",
                            "an intrinsic is called int_..., or has an LLVMName")));
    return new NodeSignature(
        new Shape.Named(name, !overloaded.isEmpty()),
        results,
        types.size() - results,
        constraints,
        types.size() - results >= 2 && lists(record, "IntrProperties", "Commutative"));
  }

  private static boolean lists(Definition record, String field, String property) {
    return record.getDefs(field).stream().anyMatch(each -> each.name().equals(property));
  }
}
