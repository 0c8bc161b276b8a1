package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds two instructions that the same bytes could be. That is allowed if one is a special case of
 * the other, or if their predicates, namespaces, operands or hooks may tell them apart.
 */
final class DecodingConflicts {
  /** An encoding in the order of memory, so that instructions of two lengths can be compared. */
  private record Stored(Encoding encoding, List<Value> bits, BigInteger fixed, BigInteger value) {}

  private final Description description;
  private final FieldChecks fields;
  private final Set<Definition> reported = new HashSet<>();

  private DecodingConflicts(Description description, FieldChecks fields) {
    this.description = description;
    this.fields = fields;
  }

  static void report(
      Description description,
      FieldChecks fields,
      List<Encoding> all,
      AssemblyModel.StorageOrder order) {
    DecodingConflicts conflicts = new DecodingConflicts(description, fields);
    Map<String, List<Stored>> byNamespace = new TreeMap<>();
    all.stream()
        .filter(Encoding::isDecoded)
        .sorted(Comparator.comparing(Encoding::record, Definition.DEFINITION_ORDER))
        .forEach(
            each ->
                byNamespace
                    .computeIfAbsent(
                        each.record().getString("DecoderNamespace"), key -> new ArrayList<>())
                    .add(stored(each, order)));
    byNamespace.values().forEach(conflicts::search);
  }

  private static Stored stored(Encoding encoding, AssemblyModel.StorageOrder order) {
    List<Value> bits = new ArrayList<>();
    BigInteger fixed = BigInteger.ZERO;
    BigInteger value = BigInteger.ZERO;
    int size = encoding.bits().size() / Byte.SIZE;
    for (int place = 0; place < size * Byte.SIZE; place++) {
      int index = order.byteAt(place / Byte.SIZE, size) * Byte.SIZE + place % Byte.SIZE;
      bits.add(encoding.advised().get(index) ? new Value.Unset() : encoding.bits().get(index));
      if (bits.get(place) instanceof Value.Bit bit) {
        fixed = fixed.setBit(place);
        value = bit.isSet() ? value.setBit(place) : value;
      }
    }
    return new Stored(encoding, bits, fixed, value);
  }

  /**
   * Partitions the instructions by the bits that all of them fix, so that few pairs are left to
   * compare.
   */
  private void search(List<Stored> group) {
    BigInteger common = group.stream().map(Stored::fixed).reduce(BigInteger::and).orElseThrow();
    Map<BigInteger, List<Stored>> parts = new LinkedHashMap<>();
    group.forEach(
        each ->
            parts.computeIfAbsent(each.value().and(common), key -> new ArrayList<>()).add(each));
    if (parts.size() > 1) {
      parts.values().forEach(this::search);
      return;
    }
    for (int index = 1; index < group.size(); index++) {
      for (Stored earlier : group.subList(0, index)) {
        compare(earlier, group.get(index));
      }
    }
  }

  private void compare(Stored earlier, Stored later) {
    BigInteger both = earlier.fixed().and(later.fixed());
    boolean isSame = earlier.fixed().equals(later.fixed());
    Definition first = earlier.encoding().record();
    Definition second = later.encoding().record();
    if (earlier.value().xor(later.value()).and(both).signum() != 0
        || (!isSame && (both.equals(earlier.fixed()) || both.equals(later.fixed())))
        || mayExclude(first.getDefs("Predicates"), second.getDefs("Predicates"))
        || excludes(earlier, later)
        || excludes(later, earlier)
        || !reported.add(second)) {
      return;
    }
    description.report(
        second
            .error(
                "encoding-conflict",
                (isSame
                        ? "'%s' has the same encoding as '%s': %s"
                        : "some bytes are both '%s' and '%s', and neither is a special case of the other: %s")
                    .formatted(second.name(), first.name(), later.encoding().layout()))
            .withNote(
                first.span(),
                "'%s' is here: %s; if that is meant, set isCodeGenOnly or isAsmParserOnly on one"
                    .formatted(first.name(), earlier.encoding().layout())));
  }

  private static boolean mayExclude(List<Definition> first, List<Definition> second) {
    return !first.containsAll(second) && !second.containsAll(first);
  }

  /** Whether an operand of {@code own} refuses all the bits that {@code other} has in its place. */
  private boolean excludes(Stored own, Stored other) {
    if (!own.encoding().record().getString("DecoderMethod").isEmpty()) {
      return true;
    }
    for (Map.Entry<String, Encoding.Field> field : own.encoding().fields().entrySet()) {
      if (!Styles.method(field.getValue().group().type(), Hook.Kind.DECODER).isEmpty()) {
        return true;
      }
      Optional<List<Long>> values = fields.values(own.encoding(), field.getValue());
      if (values.isPresent()
          && values.get().stream().noneMatch(value -> allows(other, own, field.getKey(), value))) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code other} can have the bits that {@code own} has when a field holds a value. */
  private boolean allows(Stored other, Stored own, String field, long value) {
    Map<String, long[]> needed = new HashMap<>();
    for (int place = 0; place < Math.min(own.bits().size(), other.bits().size()); place++) {
      if (own.bits().get(place) instanceof Value.FieldBit bit && bit.field().equals(field)) {
        long digit = (value >>> bit.index()) & 1;
        if (other.bits().get(place).equals(new Value.Bit(digit == 0))) {
          return false;
        }
        if (other.bits().get(place) instanceof Value.FieldBit theirs) {
          long[] maskAndValue = needed.computeIfAbsent(theirs.field(), key -> new long[2]);
          maskAndValue[0] |= 1L << theirs.index();
          maskAndValue[1] |= digit << theirs.index();
        }
      }
    }
    return needed.entrySet().stream()
        .allMatch(
            need ->
                fields
                    .values(
                        other.encoding(),
                        requireNonNull(other.encoding().fields().get(need.getKey())))
                    .map(
                        all ->
                            all.stream()
                                .anyMatch(it -> (it & need.getValue()[0]) == need.getValue()[1]))
                    .orElse(true));
  }
}
