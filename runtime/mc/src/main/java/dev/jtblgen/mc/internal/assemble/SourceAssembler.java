package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.object.ElfFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The entry point of this package: reads a source, and then lays it out. Thread-safe. */
public final class SourceAssembler {
  /** After an error there are only the problems, which are in no order and may repeat. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Outcome(
      List<Problem> problems, Map<String, Long> symbols, byte[] image, Optional<ElfFile> object) {
    static Outcome failed(List<Problem> problems) {
      return new Outcome(problems, Map.of(), new byte[0], Optional.empty());
    }
  }

  private final Table table;
  private final Vocabulary vocabulary;

  public SourceAssembler(Table table) {
    this.table = table;
    this.vocabulary = new Vocabulary(table);
  }

  /** The base of an object is 0. After an error nothing is listed. */
  public Outcome assemble(
      byte[] source, Inputs inputs, SourceMap sources, long base, Output output, Listing listing) {
    Unit unit = new Unit(table, vocabulary, output);
    unit.sources = sources;
    if (!new SourceReader(unit, inputs).read(source)) {
      return Outcome.failed(unit.problems);
    }
    unit.pools.finish();
    unit.debug.finish();
    unit.defineSectionNames();
    return new Layout(unit, base).finish(listing);
  }
}
