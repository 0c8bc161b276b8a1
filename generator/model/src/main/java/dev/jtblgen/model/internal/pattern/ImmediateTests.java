package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.instruction.Operand;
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
      test = takes(description, leaf, bitsOfFloat(leaf));
    } else if (leaf.isSubclassOf("TransformedImmediate")) {
      String body = JavaCode.required(leaf.getDef("OperandTransform"), "XFormFunction");
      String number = body.strip().replaceAll("^return\\s+|;$", "");
      test = takes(description, operandIn(leaf, "Taker"), "(" + number + ")");
    } else {
      return Optional.empty();
    }
    return Optional.of(new Code(description.names().of(leaf), "return " + test + ";"));
  }

  /** Whether a fragment tests the node that it matches. */
  static boolean hasPredicate(Definition fragment) {
    return fragment.isSubclassOf("_Encoded")
        || fragment.isSubclassOf("TransformedImmediate")
        || !fragment.getString("ImmediateCode").isBlank()
        || !fragment.getString("PredicateCode").isBlank();
  }

  /** The value that an {@code EncodedFloat} is given for the constant {@code Imm}. */
  static String bitsOfFloat(Definition operand) {
    return operand.getDef("Type").getInt("Size") == Float.SIZE ? "(int) Imm" : "Imm";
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
    return operand.isSubclassOf("_Encoded")
        ? isEncodable(description, description.names().of(operand), number)
        : takes(
            description,
            OperandLimit.range(
                operand.getInt("Least"), operand.getInt("Most"), operand.getInt("MultipleOf")),
            number);
  }

  /** The test that the Java expression {@code number} is in a range. */
  static String takes(Description description, Operand.Range range, String number) {
    if (range.encoded().isPresent()) {
      return isEncodable(description, range.encoded().get().name(), number);
    }
    long step = range.multipleOf();
    return "%1$s >= %2$sL && %1$s <= %3$sL".formatted(number, range.least(), range.most())
        + (step == 1 ? "" : " && " + number + " % " + step + "L == 0");
  }

  private static String isEncodable(Description description, String operand, String number) {
    return "%sRanges.%s.contains(%s)".formatted(description.targetName(), operand, number);
  }
}
