package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an instruction's {@code Inst}, and checks that it is whole and has the right size. */
final class EncodingReader {
  /** How the language leaves a number that does not fit the bits that it is given to. */
  private static final Pattern TOO_WIDE = Pattern.compile("!cast<bit(?:s<(\\d+)>)?>\\((-?\\d+)\\)");

  private final Description description;
  private final boolean isReversed;

  /** A mistake in a class is reported for the first instruction that has it. */
  private final Set<List<Span>> reported = new HashSet<>();

  EncodingReader(Description description, boolean isReversed) {
    this.description = description;
    this.isReversed = isReversed;
  }

  Encoding read(Instruction instruction) {
    Definition record = instruction.record();
    List<Value> bits = usedBits(instruction);
    List<Value> soft = record.findBits("SoftFail").map(Value.Bits::bits).orElse(List.of());
    BitSet advised = new BitSet();
    Map<String, Encoding.Field> fields = new TreeMap<>();
    for (int place = bits.size() - 1; place >= 0; place--) {
      Value bit = bits.get(place);
      if (bit instanceof Value.Unresolved unresolved) {
        throw unknownBit(record, place, unresolved.expression());
      }
      if (bit instanceof Value.FieldBit part) {
        fields.put(part.field(), withBit(fields.get(part.field()), part, instruction));
      }
      advised.set(
          place,
          bit instanceof Value.Bit
              && place < soft.size()
              && soft.get(place).equals(new Value.Bit(true)));
    }
    Encoding encoding = new Encoding(instruction, bits, advised, fields);
    warnOfOverlaps(encoding);
    warnOfUnsetBits(encoding);
    return isReversed ? reversed(encoding) : encoding;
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

  private static Encoding.Field withBit(
      Encoding.@Nullable Field known, Value.FieldBit bit, Instruction instruction) {
    OperandList operands = instruction.operands();
    if (operands.find(bit.field()).isEmpty()) {
      throw new DiagnosticException(
          instruction
              .record()
              .error(
                  "unknown-operand",
                  "Inst takes bits from '%s', but '%s' has no operand $%s and gives the field no value%s"
                      .formatted(
                          bit.field(),
                          instruction.record().name(),
                          bit.field(),
                          Suggestions.didYouMean(
                              bit.field(),
                              operands.groups().stream().map(OperandList.Group::name).toList()))));
    }
    if (bit.index() >= Long.SIZE) {
      throw Description.error(
          instruction.record(),
          "Inst",
          "operand-encoding",
          "an operand has at most 64 bits, so " + bit + " is not there");
    }
    return new Encoding.Field(
        operands.find(bit.field()).get(),
        (known == null ? 0 : known.stored()) | (1L << bit.index()));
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
                  setter.bits().isEmpty() ? "the whole" : Encoding.describe(setOf(setter)));
    }
    return new DiagnosticException(
        setter.inClass().isEmpty()
            ? Diagnostic.error("encoding-value", setter.valueSpan(), message)
                .withNotes(record.instantiationChain())
            : record
                .error("encoding-value", message)
                .withNote(setter.valueSpan(), "the bits are set here"));
  }

  private static BitSet setOf(Assignment assignment) {
    BitSet places = new BitSet();
    assignment.bits().forEach(places::set);
    return places;
  }

  // A subclass may replace a whole slice, and anything may be laid over a constant.
  private void warnOfOverlaps(Encoding encoding) {
    Definition record = encoding.record();
    List<Assignment> slices =
        record.assignments("Inst").stream().filter(it -> !it.bits().isEmpty()).toList();
    for (int index = 0; index < slices.size(); index++) {
      Assignment later = slices.get(index);
      for (Assignment earlier : slices.subList(0, index)) {
        if (Collections.disjoint(earlier.bits(), later.bits())) {
          continue;
        }
        BitSet shared = setOf(earlier);
        shared.and(setOf(later));
        boolean isReplaced = shared.cardinality() == earlier.bits().size();
        boolean isInside = shared.cardinality() == later.bits().size();
        String first = earlier.valueSpan().text().strip();
        boolean isOperand =
            encoding.instruction().operands().find(first.replaceFirst("(?s)\\W.*", "")).isPresent();
        boolean isSuspect =
            isOperand
                ? !isReplaced || earlier.inClass().equals(later.inClass())
                : !isReplaced && !isInside;
        if (isSuspect && reported.add(List.of(earlier.span(), later.span()))) {
          description.report(
              Diagnostic.warning(
                      "encoding-overlap",
                      later.span(),
                      "two slices overlap: '%s' takes %s of Inst from '%s'"
                          .formatted(
                              later.valueSpan().text().strip(), Encoding.describe(shared), first))
                  .withNote(earlier.span(), "the earlier slice is here")
                  .withNote(
                      record.span(), "'" + record.name() + "' is then" + encoding.diagram(shared)));
        }
      }
    }
  }

  private void warnOfUnsetBits(Encoding encoding) {
    Definition record = encoding.record();
    BitSet unset = new BitSet();
    for (int place = 0; place < encoding.bits().size(); place++) {
      unset.set(place, encoding.bits().get(place) instanceof Value.Unset);
    }
    List<Assignment> assignments = unset.isEmpty() ? List.of() : record.assignments("Inst");
    assignments.stream()
        .filter(it -> it.valueSpan().text().contains("?"))
        .forEach(it -> unset.andNot(setOf(it)));
    if (!unset.isEmpty() && reported.add(assignments.stream().map(Assignment::span).toList())) {
      description.report(
          record
              .warning(
                  "encoding-unset",
                  "'" + record.name() + "' never sets " + Encoding.describe(unset) + " of Inst")
              .withNote(
                  assignments.get(0).span(),
                  "set each, or give it the value ? if the processor ignores it"
                      + encoding.diagram(unset)));
    }
  }

  private static Encoding reversed(Encoding encoding) {
    List<Value> bits = new ArrayList<>(encoding.bits());
    Collections.reverse(bits);
    BitSet advised = new BitSet();
    encoding.advised().stream().forEach(place -> advised.set(bits.size() - 1 - place));
    return new Encoding(encoding.instruction(), bits, advised, encoding.fields());
  }
}
