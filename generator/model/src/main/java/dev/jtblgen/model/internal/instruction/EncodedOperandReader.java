package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.formula.Formula;
import dev.jtblgen.model.internal.formula.FormulaParser;
import dev.jtblgen.model.internal.register.ClassMembers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;

/** Reads the operands of {@code EncodedOperands.td}, and checks that their formulas agree. */
final class EncodedOperandReader {
  private static final String TAG = "operand-formula";
  private static final int SAMPLES = 4096;

  private final Description description;
  private final Definition record;
  private final boolean isLabel;
  private final int typeWidth;

  private EncodedOperandReader(Description description, Definition record) {
    this.description = description;
    this.record = record;
    this.isLabel = record.isSubclassOf("EncodedLabel");
    this.typeWidth = isLabel ? Long.SIZE : (int) record.getDef("Type").getInt("Size");
  }

  /** The range of each such operand, in the order of their names. */
  static Map<Definition, Operand.Range> readAll(Description description) {
    Map<Definition, Operand.Range> ranges = new LinkedHashMap<>();
    description
        .readEach(
            description.sorted("_Encoded", Comparator.naturalOrder()),
            each -> Map.entry(each, new EncodedOperandReader(description, each).read()))
        .forEach(each -> ranges.put(each.getKey(), each.getValue()));
    for (Definition mode : description.records().derivedFrom("BasePlusOffset")) {
      Operand.Range range = mode.findDef("Offset").map(ranges::get).orElse(null);
      if (range != null && !range.contains(0)) {
        description.report(mode.error("pattern", "the offsets must include 0"));
      }
    }
    return ranges;
  }

  private Operand.Range read() {
    long width = record.getInt("FieldWidth");
    if (width < 1 || width > Long.SIZE) {
      throw error("FieldWidth", "a field has from 1 to 64 bits, not " + width);
    }
    boolean isFloat = record.isSubclassOf("EncodedFloat");
    String types = isFloat ? "f32|f64" : "i([1-9]|[1-5]\\d|6[0-4])";
    if (!isLabel && !record.getDef("Type").name().matches(types)) {
      throw error(
          "Type", "the type must be " + (isFloat ? "f32 or f64" : "an integer of at most 64 bits"));
    }
    long alignment = isLabel ? record.getInt("OriginAlignment") : 1;
    if (Long.bitCount(alignment) != 1 || alignment != (int) alignment) {
      throw error("OriginAlignment", "the alignment must be a power of two, not " + alignment);
    }
    Formula value = parse("Value", record.getString("Value"), Formula.FIELD);
    boolean isList = record.isSubclassOf("_RegisterList");
    long members = isList ? members() : 0;
    EncodedOperand operand =
        new EncodedOperand(
            description.names().of(record),
            (int) width,
            typeWidth,
            value,
            encoding(value, width),
            condition(members),
            (int) alignment,
            isList ? Optional.of(list()) : Optional.empty());
    LongSummaryStatistics values = new LongSummaryStatistics();
    long anyBits = 0;
    for (long field : operand.validFields().orElseGet(() -> samples(operand))) {
      requireRoundTrip(operand, field);
      values.accept(operand.valueOf(field));
      anyBits |= operand.valueOf(field);
    }
    if (values.getCount() == 0) {
      throw error("Condition", "no field of '" + record.name() + "' is valid");
    }
    return new Operand.Range(
        isList ? 1 : values.getMin(),
        isList ? members : values.getMax(),
        isList ? 1 : Math.max(1, Long.lowestOneBit(anyBits)),
        isLabel ? OptionalInt.of((int) record.getInt("Origin")) : OptionalInt.empty(),
        Optional.of(operand));
  }

  private Optional<Formula> encoding(Formula value, long width) {
    String text = record.getString("Encoding");
    if (!text.isBlank() || value instanceof Formula.Variable) {
      return Optional.of(parse("Encoding", text.isBlank() ? Formula.VALUE : text, Formula.VALUE));
    }
    if (width > EncodedOperand.WIDEST_LISTED) {
      throw error(
          "Value",
          "a field of %s bits is too wide to be searched; add 'let Encoding = \"...\";', which computes it from Imm"
              .formatted(width));
    }
    return Optional.empty();
  }

  /** The record's own condition, and what its class implies. */
  private Optional<Formula> condition(long members) {
    List<String> texts = new ArrayList<>();
    if (record.isSubclassOf("ListedImmediate")) {
      texts.add("Field < " + record.getInt("FieldCount"));
    }
    if (members != 0) {
      texts.add("Imm != 0 && (Imm & ~0x" + Long.toHexString(members) + ") == 0");
    }
    texts.add(record.getString("Condition"));
    return texts.stream()
        .filter(text -> !text.isBlank())
        .map(text -> parse("Condition", text, Formula.FIELD, Formula.VALUE))
        .reduce((some, more) -> new Formula.Binary("&&", some, more));
  }

  /** The mask of the whole class. */
  private long members() {
    long mask = 0;
    for (Definition member : ClassMembers.of(description, record.getDef("Registers")).values()) {
      long bit = member.getBits("HWEncoding").toLong().orElse(0);
      if (bit >= Long.SIZE - 1 || (mask >>> bit & 1) != 0) {
        throw error(
            "Registers",
            "each register of a list needs an HWEncoding of its own below 63, but '%s' has %s"
                .formatted(member.name(), bit));
      }
      mask |= 1L << bit;
    }
    if (mask == 0) {
      throw error("Registers", "the class of a list needs a register");
    }
    return mask;
  }

  private EncodedOperand.RegisterList list() {
    String separator = record.getString("Separator");
    if (separator.isBlank() || separator.strip().equals(record.getString("RangeMark").strip())) {
      throw error("Separator", "the Separator must be neither blank nor the same as the RangeMark");
    }
    return new EncodedOperand.RegisterList(
        description.names().of(record.getDef("Registers")),
        record.getBit("IsWritten"),
        record.getString("Open"),
        separator,
        record.getString("RangeMark"),
        record.getString("Close"),
        record.getBit("PrintsRanges"));
  }

  /** Valid fields of a wide operand: edges, random ones, and those of its extreme values. */
  private static List<Long> samples(EncodedOperand operand) {
    List<Long> fields = new ArrayList<>(List.of(0L, operand.allBits()));
    for (int bit = 0; bit < operand.width(); bit++) {
      fields.addAll(List.of(1L << bit, operand.allBits() ^ (1L << bit)));
    }
    new Random(0).longs(SAMPLES).forEach(bits -> fields.add(bits & operand.allBits()));
    fields.removeIf(field -> !operand.isValid(field));
    Comparator<Long> byValue = Comparator.comparingLong(operand::valueOf);
    for (Comparator<Long> order : List.of(byValue, byValue.reversed())) {
      fields.stream().max(order).ifPresent(start -> fields.add(climb(operand, start, order)));
    }
    return fields;
  }

  /** Changes one bit at a time, for as long as that leads further in {@code order}. */
  private static long climb(EncodedOperand operand, long start, Comparator<Long> order) {
    long best = start;
    for (int step = 0; step < operand.width() * operand.width(); step++) {
      long next = best ^ (1L << (step % operand.width()));
      best = operand.isValid(next) && order.compare(next, best) > 0 ? next : best;
    }
    return best;
  }

  private void requireRoundTrip(EncodedOperand operand, long field) {
    long value = operand.valueOf(field);
    if (operand.encoding().isEmpty() || operand.takes(value)) {
      return;
    }
    long other = operand.statedField(value);
    throw error(
        "Encoding",
        "Value and Encoding disagree: the field 0x%x is %s, but Encoding makes of that the field 0x%x, which is %s"
            .formatted(
                field,
                value,
                other,
                operand.isValid(other) ? operand.valueOf(other) : "not valid"));
  }

  private Formula parse(String field, String text, String... variables) {
    return FormulaParser.parse(
        text,
        List.of(variables),
        typeWidth,
        complaint -> error(field, "the formula in " + field + " " + complaint));
  }

  private DiagnosticException error(String field, String message) {
    return Description.error(record, field, TAG, message);
  }
}
