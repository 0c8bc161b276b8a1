package dev.jtblgen.model.internal.search;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.common.Description;
import java.util.ArrayList;
import java.util.List;

/** Reads every table and enum of a description, which needs no target for that. */
public final class SearchReader {
  /** The model, which is incomplete if one of the diagnostics is an error. */
  public record Outcome(SearchModel model, List<Diagnostic> diagnostics) {}

  private SearchReader() {}

  public static Outcome read(RecordSet records) {
    Description description =
        records.derivedFrom("Target").stream()
            .findFirst()
            .map(target -> new Description(records, target))
            .orElseGet(() -> new Description(records, ""));
    Symbols symbols = new Symbols(description);
    EnumReader enums = new EnumReader(description, symbols);
    TableReader reader = new TableReader(description, symbols, enums);
    List<SearchModel.Table> tables = new ArrayList<>();
    description.readEach(records.derivedFrom("GenericEnum"), enums::generic);
    // A table that names a faulty enum would be reported again.
    if (!description.hasErrors()) {
      tables.addAll(description.readEach(records.derivedFrom("GenericTable"), reader::generic));
    }
    description.readEach(records.derivedFrom("SearchIndex"), index -> index.getDef("Table"));
    List<Definition> legacyClasses =
        records.classes().stream()
            .filter(type -> type.directSuperclasses().contains("SearchableTable"))
            .filter(type -> !records.derivedFrom(type.name()).isEmpty())
            .toList();
    tables.addAll(description.readEach(legacyClasses, reader::legacy));
    if (symbols.hasTarget()) {
      tables.addAll(new MappingReader(description, symbols, enums).readAll());
    }
    return new Outcome(
        new SearchModel(description.targetName(), enums.all(), List.copyOf(tables)),
        description.diagnostics());
  }
}
