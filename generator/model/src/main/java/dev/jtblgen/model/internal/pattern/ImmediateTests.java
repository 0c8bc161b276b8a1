package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.JavaCode;
import java.util.Optional;

/** Writes, as Java, the test that a constant is one which an operand takes. */
final class ImmediateTests {
  private ImmediateTests() {}

  /** The predicate of a leaf that is defined by an operand, and not by code. */
  static Optional<Code> ofLeaf(Description description, Definition leaf) {
    String test;
    if (leaf.isSubclassOf("EncodedImmediate")) {
      test = takes(description, leaf, "Imm");
    } else if (leaf.isSubclassOf("EncodedFloat")) {
      test =
          takes(
              description,
              leaf,
              leaf.getDef("Type").getInt("Size") == Float.SIZE ? "(int) Imm" : "Imm");
    } else if (leaf.isSubclassOf("TransformedImmediate")) {
      String body = JavaCode.required(leaf.getDef("OperandTransform"), "XFormFunction");
      String number = body.strip().replaceAll("^return\\s+|;$", "");
      test = takes(description, operandIn(leaf, "Taker"), "(" + number + ")");
    } else {
      return Optional.empty();
    }
    return Optional.of(new Code(description.names().of(leaf), "return " + test + ";"));
  }

  /** What holds of {@code Imm} if it is an offset of a {@code BasePlusOffset}. */
  static String ofOffset(Description description, Definition mode) {
    Definition offset = operandIn(mode, "Offset");
    if (offset.isSubclassOf("RangedImmediate")
        && (offset.getInt("Least") > 0 || offset.getInt("Most") < 0)) {
      throw Description.error(mode, "Offset", "pattern", "the offsets must include 0");
    }
    return takes(description, offset, "Imm");
  }

  private static Definition operandIn(Definition record, String field) {
    Definition operand = record.getDef(field);
    if (!operand.isSubclassOf("EncodedImmediate") && !operand.isSubclassOf("RangedImmediate")) {
      throw Description.error(
          record,
          field,
          "pattern",
          "'%s' does not say which numbers it takes; make it an EncodedImmediate or a RangedImmediate"
              .formatted(operand.name()));
    }
    return operand;
  }

  private static String takes(Description description, Definition operand, String number) {
    if (operand.isSubclassOf("_Encoded")) {
      return "%sRanges.%s.contains(%s)"
          .formatted(description.targetName(), description.names().of(operand), number);
    }
    long step = operand.getInt("MultipleOf");
    return "%1$s >= %2$sL && %1$s <= %3$sL"
            .formatted(number, operand.getInt("Least"), operand.getInt("Most"))
        + (step == 1 ? "" : " && " + number + " % " + step + "L == 0");
  }
}
