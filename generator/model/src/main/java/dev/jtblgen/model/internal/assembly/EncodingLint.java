package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Description;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of slices of {@code Inst} that overlap, and of bits that are never set. */
final class EncodingLint {
  private final Description description;

  /** A mistake in a class is reported for the first instruction that has it. */
  private final Set<List<Span>> reported = new HashSet<>();

  EncodingLint(Description description) {
    this.description = description;
  }

  void check(Encoding encoding) {
    warnOfOverlaps(encoding);
    warnOfUnsetBits(encoding);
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
        BitSet shared = Encoding.placesOf(earlier);
        shared.and(Encoding.placesOf(later));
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
        .forEach(it -> unset.andNot(Encoding.placesOf(it)));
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
}
