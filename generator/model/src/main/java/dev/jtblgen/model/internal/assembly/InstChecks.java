package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that an instruction's {@code Inst} is whole and has the right size. */
final class InstChecks {
  /** How the language leaves a number that does not fit the bits that it is given to. */
  private static final Pattern TOO_WIDE = Pattern.compile("!cast<bit(?:s<(\\d+)>)?>\\((-?\\d+)\\)");

  private final EncodingLint lint;

  InstChecks(Description description) {
    this.lint = new EncodingLint(description);
  }

  void check(Instruction instruction) {
    List<Value> bits = usedBits(instruction);
    for (int place = bits.size() - 1; place >= 0; place--) {
      Value bit = bits.get(place);
      if (bit instanceof Value.Unresolved unresolved) {
        throw unknownBit(instruction.record(), place, unresolved.expression());
      } else if (bit instanceof Value.FieldBit part) {
        requireOperand(part, instruction);
      }
    }
    lint.check(Encoding.of(instruction, bits));
  }

  private static List<Value> usedBits(Instruction instruction) {
    Definition record = instruction.record();
    List<Value> all = record.getBits("Inst").bits();
    long width = (long) instruction.size() * Byte.SIZE;
    if (record.getInt("Size") == 0 && width != all.size()) {
      throw Description.error(
          record,
          "Inst",
          "instruction-size",
          "Inst has " + all.size() + " bits, which is not a whole number of bytes");
    }
    // One class may serve instructions of several lengths, and leave the bits above each unset.
    if (width <= 0
        || width > all.size()
        || all.subList((int) width, all.size()).stream()
            .anyMatch(it -> !(it instanceof Value.Unset))) {
      throw Description.error(
          record,
          "Size",
          "instruction-size",
          "the Size of '%s' is %s bytes (%s bits), but its Inst has %s bits"
              .formatted(record.name(), instruction.size(), width, all.size()));
    }
    return all.subList(0, (int) width);
  }

  private static void requireOperand(Value.FieldBit bit, Instruction instruction) {
    OperandList operands = instruction.operands();
    if (operands.find(bit.field()).isEmpty()) {
      throw new DiagnosticException(
          instruction
              .record()
              .error(
                  "unknown-operand",
                  "Inst takes bits from '%s', but '%s' has no operand $%s and gives the field no value"
                      .formatted(bit.field(), instruction.record().name(), bit.field()))
              .suggesting(
                  bit.field(), operands.groups().stream().map(OperandList.Group::name).toList()));
    }
    if (bit.index() >= Long.SIZE) {
      throw Description.error(
          instruction.record(),
          "Inst",
          "operand-encoding",
          "an operand has at most 64 bits, so " + bit + " is not there");
    }
  }

  private static DiagnosticException unknownBit(Definition record, int place, String expression) {
    List<Assignment> setters =
        record.assignments("Inst").stream()
            .filter(it -> it.bits().isEmpty() || it.bits().contains(place))
            .toList();
    Assignment setter = setters.get(setters.size() - 1);
    Matcher wide = TOO_WIDE.matcher(expression);
    String message =
        "bit "
            + place
            + " of Inst is "
            + expression
            + ", which is neither known nor a bit of an operand";
    if (wide.find()) {
      String width = Objects.requireNonNullElse(wide.group(1), "1");
      message =
          "%s does not fit in %s bit%s, for %s of Inst"
              .formatted(
                  wide.group(2),
                  width,
                  width.equals("1") ? "" : "s",
                  setter.bits().isEmpty()
                      ? "the whole"
                      : Encoding.describe(Encoding.placesOf(setter)));
    }
    return new DiagnosticException(
        setter.inClass().isEmpty()
            ? Diagnostic.error("encoding-value", setter.valueSpan(), message)
                .withNotes(record.instantiationChain())
            : record
                .error("encoding-value", message)
                .withNote(setter.valueSpan(), "the bits are set here"));
  }
}
