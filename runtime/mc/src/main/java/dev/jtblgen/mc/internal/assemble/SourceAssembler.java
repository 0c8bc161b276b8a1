package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.table.Table;
import java.util.List;
import java.util.Map;

/** The entrance to this package: it reads a source, and then lays it out. Thread-safe. */
public final class SourceAssembler {
  /** After an error there are only the problems, which are in no order and may repeat. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Outcome(List<Problem> problems, Map<String, Long> symbols, byte[] image) {}

  private final Table table;
  private final Vocabulary vocabulary;

  public SourceAssembler(Table table) {
    this.table = table;
    this.vocabulary = new Vocabulary(table);
  }

  /** In a part of a program, symbols may be defined elsewhere. After an error nothing is listed. */
  public Outcome assemble(
      byte[] source, Inputs inputs, SourceMap sources, long base, boolean isPart, Listing listing) {
    Unit unit = new Unit(table, vocabulary, isPart);
    unit.sources = sources;
    if (!new SourceReader(unit, inputs).read(source)) {
      return new Outcome(unit.problems, Map.of(), new byte[0]);
    }
    unit.pools.finish();
    unit.defineSectionNames();
    return new Layout(unit, base).finish(listing);
  }
}
