package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence.Role;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.syntax.MacroMention;
import dev.jtblgen.lang.internal.term.Entity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Receives declarations and their uses while a description is read. */
public final class IndexBuilder {
  public final RecordEntries records;
  public final FieldEntries fields;

  /** The top-level defvars and defsets. */
  public final Map<String, Entry> globals = new HashMap<>();

  final SourceMap sources;
  final List<Declaration> declarations = new ArrayList<>();
  final OccurrenceTable mentions = new OccurrenceTable();

  /** The start of each word that is resolved, including literal text in a def's name. */
  final BitSet resolved = new BitSet();

  public IndexBuilder(SourceMap sources) {
    this.sources = sources;
    this.records = new RecordEntries(sources);
    this.fields = new FieldEntries(records);
  }

  /** Adds a declaration, whose name is null if it is the expression at that place. */
  public Entry declare(
      Declaration.Kind kind, @Nullable String name, long at, @Nullable Entry owner) {
    Entry entry = new Entry(records, kind, name, at, owner);
    declarations.add(entry);
    mention(at, Role.DECLARATION, entry, kind == Declaration.Kind.FIELD ? owner : null);
    return entry;
  }

  public void mention(long at, Role role, Declaration target) {
    mention(at, role, target, null);
  }

  public void mention(long at, Role role, Declaration target, @Nullable Declaration holder) {
    mentions.add(at, role, target, holder);
    if (role != Role.LOOKUP && !(role == Role.DECLARATION && target.isComputed())) {
      markResolved(at);
    }
  }

  public void markResolved(long at) {
    resolved.set(Place.start(at));
  }

  public boolean isResolved(long at) {
    return resolved.get(Place.start(at));
  }

  /**
   * The first {@code #define} declares a macro. One that only {@code -D} defines is not indexed.
   */
  private void addMacros(List<MacroMention> macros) {
    Map<String, Entry> known = new HashMap<>();
    for (MacroMention macro : macros) {
      if (macro.isDefinition() && !known.containsKey(macro.name())) {
        known.put(macro.name(), declare(Declaration.Kind.MACRO, macro.name(), macro.at(), null));
      }
    }
    for (MacroMention macro : macros) {
      Entry entry = known.get(macro.name());
      if (entry != null && entry.at != macro.at()) {
        mention(macro.at(), macro.isDefinition() ? Role.DECLARATION : Role.USE, entry);
      }
    }
  }

  /** Ends the collecting. */
  public Index build(
      Map<String, Entity> defs, List<Entity> inOrder, Symbols symbols, List<MacroMention> macros) {
    addMacros(macros);
    fields.finish();
    return new LoadIndex(this, defs, inOrder, symbols);
  }
}
