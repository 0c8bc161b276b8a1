package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.instruction.EncodedOperand;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.StepChecker;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** Checks that each operand of an instruction goes into its field, and comes out as it was. */
final class FieldChecks {
  private static final int MOST_VALUES_LISTED = 1 << 12;

  private final Description description;
  private final StepChecker classes;
  private final Map<String, RegisterModel.Register> byName = new HashMap<>();
  private final Set<List<Object>> reported = new HashSet<>();

  FieldChecks(Description description, RegisterModel registers, StepChecker classes) {
    this.description = description;
    this.classes = classes;
    registers.registers().forEach(each -> byName.put(each.name(), each));
  }

  void check(Encoding encoding) {
    OperandList operands = encoding.instruction().operands();
    Set<String> encoded = new HashSet<>();
    for (Encoding.Field field : encoding.fields().values()) {
      OperandList.Group group = field.group();
      operands
          .flat()
          .subList(group.first(), group.first() + group.count())
          .forEach(it -> encoded.add(it.name()));
      String fault = fault(encoding, field);
      if (!fault.isEmpty() && reported.add(List.of(group.type(), field.stored()))) {
        description.report(
            encoding
                .record()
                .error(
                    "operand-encoding",
                    "$" + group.name() + " of '" + encoding.record().name() + "' " + fault)
                .withNote(group.type().span(), "its type is here"));
      }
    }
    for (Operand operand : operands.flat()) {
      if (operand.tiedTo().isPresent()
          && (encoded.contains(operand.name()) || encoded.contains(operand.tiedTo().get()))) {
        encoded.addAll(List.of(operand.name(), operand.tiedTo().get()));
      }
    }
    for (Operand operand : operands.flat()) {
      if (!encoded.contains(operand.name()) && !mayBeLeftOut(operand, encoding)) {
        String field = operand.name().replaceFirst("\\..*", "");
        description.report(
            encoding
                .record()
                .error(
                    "operand-encoding",
                    "$%s of '%s' is never encoded: no bit of Inst comes from a field '%s'"
                        .formatted(operand.name(), encoding.record().name(), field)));
      }
    }
  }

  private boolean mayBeLeftOut(Operand operand, Encoding encoding) {
    return classes.membersOf(operand).size() == 1
        || (!encoding.record().getString("PostEncoderMethod").isEmpty()
            && (!encoding.isDecoded() || !encoding.record().getString("DecoderMethod").isEmpty()));
  }

  private String fault(Encoding encoding, Encoding.Field field) {
    OperandList.Group group = field.group();
    if (!Styles.method(group.type(), Hook.Kind.ENCODER).isEmpty()) {
      boolean isDecodable =
          !encoding.isDecoded()
              || !Styles.method(group.type(), Hook.Kind.DECODER).isEmpty()
              || !encoding.record().getString("DecoderMethod").isEmpty();
      return isDecodable ? "" : "has an EncoderMethod, so it needs a DecoderMethod too";
    }
    if (group.count() > 1) {
      return "has several parts: name each, as in (%s $base, $offset):$%s, or give it an EncoderMethod"
          .formatted(group.type().name(), group.name());
    }
    Operand operand = encoding.instruction().operands().flat().get(group.first());
    if (operand.kind() instanceof Operand.Kind.InClass in && !in.takesImmediate()) {
      return registerFault(operand, in.registerClass(), field, encoding);
    }
    if (!(operand.kind() instanceof Operand.Kind.Immediate immediate)) {
      return "needs one register class or an EncoderMethod";
    }
    if (immediate.enumeration().isPresent()) {
      return immediate.enumeration().get().cases().stream()
          .filter(it -> (it.value() & ~field.stored()) != 0)
          .findFirst()
          .map(
              it ->
                  "has %s, too few for the case %s, which is %s"
                      .formatted(bits(field), it.name(), it.value()))
          .orElse("");
    }
    return immediate.range().map(range -> rangeFault(range, field)).orElse("");
  }

  private static String bits(Encoding.Field field) {
    int count = Long.bitCount(field.stored());
    return count + (count == 1 ? " bit" : " bits");
  }

  /**
   * Whether two registers may share an encoding: if they are two names of one register, or both
   * encodings are explicit.
   */
  private boolean mayShareBits(String first, String second) {
    List<RegisterModel.Register> both =
        List.of(requireNonNull(byName.get(first)), requireNonNull(byName.get(second)));
    return both.stream().anyMatch(it -> !it.aliases().isEmpty() || !it.subRegisters().isEmpty())
        || both.stream()
            .allMatch(
                it ->
                    it.record().assignments("HWEncoding").stream()
                        .anyMatch(each -> !each.isDeclaration()));
  }

  private String registerFault(
      Operand operand, String name, Encoding.Field field, Encoding encoding) {
    List<String> members = classes.membersOf(operand);
    int count = Long.bitCount(field.stored());
    if (count < Integer.SIZE - 1 && members.size() > 1 << count) {
      return "has %s, which name %s registers, but '%s' has %s"
          .formatted(bits(field), 1 << count, name, members.size());
    }
    Map<String, Long> listed = RegisterFields.of(description, operand.type());
    if (!listed.isEmpty()) {
      return listed.entrySet().stream()
          .filter(it -> (it.getValue() & ~field.stored()) != 0)
          .map(
              it ->
                  "has %s, too few for %s, which is %s"
                      .formatted(bits(field), it.getKey(), it.getValue()))
          .findFirst()
          .orElse("");
    }
    Map<Long, String> byBits = new HashMap<>();
    for (String member : members) {
      String other = byBits.putIfAbsent(encodingOf(member) & field.stored(), member);
      if (other != null && encodingOf(other) != encodingOf(member)) {
        return "has %s, in which %s (%s) and %s (%s) are the same"
            .formatted(bits(field), other, encodingOf(other), member, encodingOf(member));
      }
      if (other != null && reported.add(List.of(name, mayShareBits(other, member)))) {
        String message =
            "%s and %s of '%s' both have the HWEncoding %s"
                .formatted(other, member, name, encodingOf(member));
        Definition type = operand.type();
        description.report(
            (mayShareBits(other, member)
                    ? type.warning("register-encoding", message)
                    : type.error("register-encoding", message + "; set it for each"))
                .withNote(
                    encoding.record().span(),
                    "so $" + operand.name() + " of this instruction cannot tell them apart"));
      }
    }
    return "";
  }

  private long encodingOf(String register) {
    return requireNonNull(byName.get(register)).encoding();
  }

  private static String rangeFault(Operand.Range range, Encoding.Field field) {
    if (range.encoded().isPresent()) {
      long lost = range.encoded().get().usedBits() & ~field.stored();
      return lost == 0
          ? ""
          : "has a field of %s bits, but Inst lacks its %s"
              .formatted(
                  range.encoded().get().width(),
                  Encoding.describe(BitSet.valueOf(new long[] {lost})));
    }
    long all = -1L >>> (Long.SIZE - field.width());
    long half = 1L << (field.width() - 1);
    // The processor sign-extends a distance, so its top bit cannot also stand for a large one.
    long most = range.origin().isPresent() ? half - 1 : all;
    if (field.width() < Long.SIZE && (range.least() < -half || range.most() > most)) {
      return "takes %s, but Inst has only its lowest %s bits".formatted(range, field.width());
    }
    long lost = all & ~field.stored() & -Long.lowestOneBit(range.multipleOf());
    if (range.least() >= 0) {
      lost &= range.most() == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(range.most());
    }
    return lost == 0
        ? ""
        : "takes %s, but Inst lacks its %s"
            .formatted(range, Encoding.describe(BitSet.valueOf(new long[] {lost})));
  }

  /** The values that the field can hold; empty if it can hold any, or too many to list. */
  Optional<List<Long>> values(Encoding encoding, Encoding.Field field) {
    Operand operand = encoding.instruction().operands().flat().get(field.group().first());
    if (!(operand.kind() instanceof Operand.Kind.Immediate immediate)) {
      Map<String, Long> listed = RegisterFields.of(description, operand.type());
      return Optional.of(
          classes.membersOf(operand).stream()
              .map(it -> listed.getOrDefault(it, encodingOf(it)))
              .toList());
    }
    Optional<EncodedOperand> encoded = immediate.range().flatMap(Operand.Range::encoded);
    if (encoded.isPresent()) {
      return encoded.get().validFields().filter(it -> it.size() <= MOST_VALUES_LISTED);
    }
    return immediate
        .enumeration()
        .map(it -> it.cases().stream().map(OperandEnum.Case::value).toList())
        .or(
            () ->
                immediate
                    .range()
                    .filter(
                        it -> Long.compareUnsigned(it.most() - it.least(), MOST_VALUES_LISTED) < 0)
                    .map(
                        it ->
                            LongStream.rangeClosed(it.least(), it.most())
                                .filter(it::contains)
                                .boxed()
                                .toList()));
  }
}
