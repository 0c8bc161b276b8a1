package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Position;
import java.util.List;

/** What the functions of a module share. */
final class Tables {
  final ExpansionBudget budget;
  final TypeTable types = new TypeTable();
  final Bodies bodies = new Bodies();
  final AttributeTable attributes;
  final ValueTable values;
  final MetadataTable metadata;
  List<String> bundleTags = List.of();

  /** Files from before LLVM 5 have no table of scopes, and only these two. */
  List<String> syncScopes = List.of("singlethread", "");

  DataLayout layout = DataLayout.parse("");

  Tables(Position file, int fileBytes) {
    budget = new ExpansionBudget(fileBytes);
    attributes = new AttributeTable(types, budget);
    values = new ValueTable(types, budget, bodies);
    metadata = new MetadataTable(values, file);
  }
}
