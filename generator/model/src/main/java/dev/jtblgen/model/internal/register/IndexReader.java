package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads and checks the sub-register indices. */
final class IndexReader {
  private final RecordNames names;

  IndexReader(RecordNames names) {
    this.names = names;
  }

  RegisterModel.Index read(Definition record) {
    SortedMap<String, RegisterModel.Range> ranges = new TreeMap<>();
    ranges.put(HardwareModes.DEFAULT, range(record));
    record
        .findDef("SubRegRanges")
        .map(select -> HardwareModes.choices(select, names))
        .ifPresent(choices -> choices.forEach((mode, range) -> ranges.put(mode, range(range))));
    List<Definition> steps = record.getDefs("ComposedOf");
    if (!steps.isEmpty() && steps.size() != 2) {
      throw Description.error(
          record, "ComposedOf", "sub-registers", "an index is composed of two others");
    }
    List<Definition> cover = record.findDefs("CoveringSubRegIndices").orElse(List.of());
    for (String field : List.of("ComposedOf", "CoveringSubRegIndices")) {
      if (Cycles.reachesItself(record, field)) {
        throw Description.error(
            record, field, "sub-registers", "'" + record.name() + "' is made of itself");
      }
    }
    return new RegisterModel.Index(names.of(record), ranges, names.of(steps), names.of(cover));
  }

  private static RegisterModel.Range range(Definition record) {
    long size = record.getInt("Size");
    long offset = record.getInt("Offset");
    if (size != (int) size || offset != (int) offset) {
      throw new DiagnosticException(
          record.error("sub-registers", "the size or offset is too large"));
    }
    return new RegisterModel.Range((int) size, (int) offset);
  }
}
