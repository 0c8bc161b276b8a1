package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Leads from a record back to the statements that made it. A def keeps the place of its statement
 * through every expansion, so the places are the keys.
 */
public final class RecordEntries {
  final SourceMap sources;

  /** Keyed by the start of a place, since {@code Long.hashCode} spreads whole places poorly. */
  private final Map<Integer, Entry> statements = new HashMap<>();

  private final Map<Integer, Entry> defms = new HashMap<>();

  RecordEntries(SourceMap sources) {
    this.sources = sources;
  }

  /** Notes the entry of the class, multiclass or def whose statement has this place. */
  public void addStatement(long at, Entry entry) {
    statements.put(Place.start(at), entry);
  }

  /** Notes the defm that names a multiclass at this place. */
  public void addDefm(long parentAt, Entry defm) {
    defms.put(Place.start(parentAt), defm);
  }

  public @Nullable Entry statementAt(long at) {
    return statements.get(Place.start(at));
  }

  /** The statement of a finished def, if that spells the def's name, or else a composed def. */
  public Declaration of(Entity def) {
    Entry entry = def.expansion != null || def.isAnonymous ? null : statementAt(def.at);
    return entry == null || entry.isComputed() ? new ComposedDef(def, this) : entry;
  }

  public List<Declaration> makersOf(Entity def) {
    List<Declaration> makers = new ArrayList<>();
    for (Expansion step = def.expansion; step != null; step = step.inner()) {
      Entry defm = defms.get(Place.start(step.at()));
      if (defm != null) {
        makers.add(defm);
      }
    }
    Entry statement = statementAt(def.at);
    if (statement != null) {
      makers.add(statement);
    }
    return List.copyOf(makers);
  }

  /** Whether one of these statements is among the def's makers. */
  boolean isMadeBy(Entity def, Set<Declaration> statements) {
    Entry maker = statementAt(def.at);
    for (Expansion step = def.expansion;
        maker == null || !statements.contains(maker);
        step = step.inner()) {
      if (step == null) {
        return false;
      }
      maker = defms.get(Place.start(step.at()));
    }
    return true;
  }

  /** The fields of some records, each name once. */
  List<Declaration> fieldsOf(List<Entity> records) {
    Map<Symbol, Declaration> fields = new LinkedHashMap<>();
    for (Entity record : records) {
      for (int slot = 0; slot < record.layout.size(); slot++) {
        fields.computeIfAbsent(record.layout.slot(slot).name(), name -> field(record, name));
      }
    }
    return List.copyOf(fields.values());
  }

  /** The declaration of a field in the record's own body. */
  @Nullable Entry ownField(Entity record, Symbol field) {
    Entry statement = statementAt(record.at);
    return statement == null ? null : statement.field(field);
  }

  /** The declaration of a field that was applied last: the record's own, or a parent's. */
  @Nullable Entry field(Entity record, Symbol field) {
    Entity holder = record;
    while (holder != null) {
      Entry own = ownField(holder, field);
      if (own != null) {
        return own;
      }
      List<Entity> parents = holder.ancestry.parents();
      holder = null;
      for (Entity parent : parents) {
        holder = parent.layout.indexOf(field) >= 0 ? parent : holder;
      }
    }
    return null;
  }
}
