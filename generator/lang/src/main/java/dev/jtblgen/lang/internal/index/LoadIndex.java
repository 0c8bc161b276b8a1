package dev.jtblgen.lang.internal.index;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.index.Occurrence.Role;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.SourceMap.Inclusion;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.syntax.Lexemes;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Answers questions by a scan of what a load collected. */
final class LoadIndex implements Index {
  private static final Comparator<Occurrence> BY_OFFSET =
      Comparator.comparingInt(occurrence -> occurrence.span().start());

  private final SourceMap sources;
  private final List<Declaration> declarations;
  private final OccurrenceTable mentions;
  private final BitSet resolved;
  private final RecordEntries records;
  private final FieldEntries fields;
  private final List<Entity> defs;
  private final Map<String, Entity> defsByName;
  private final Map<String, Entry> globals;
  private final Symbols symbols;

  LoadIndex(
      IndexBuilder collected, Map<String, Entity> defsByName, List<Entity> defs, Symbols symbols) {
    this.defsByName = defsByName;
    this.globals = collected.globals;
    this.sources = collected.sources;
    this.declarations = Collections.unmodifiableList(collected.declarations);
    this.mentions = collected.mentions;
    this.resolved = collected.resolved;
    this.records = collected.records;
    this.fields = collected.fields;
    this.defs = defs;
    this.symbols = symbols;
  }

  @Override
  public List<Declaration> declarations() {
    return declarations;
  }

  @Override
  public List<Declaration> composedDefs() {
    return defs.stream()
        .filter(def -> !def.isAnonymous)
        .map(records::of)
        .filter(ComposedDef.class::isInstance)
        .toList();
  }

  @Override
  public List<Occurrence> occurrences(SourceFile file) {
    List<Occurrence> found = new ArrayList<>();
    for (Inclusion inclusion : inclusionsOf(file)) {
      for (int row = 0; row < mentions.size(); row++) {
        if (inclusion.contains(mentions.place(row)) && isName(row)) {
          found.add(occurrence(row));
        }
      }
    }
    found.sort(BY_OFFSET);
    return found;
  }

  @Override
  public List<Occurrence> lookups() {
    return IntStream.range(0, mentions.size())
        .filter(row -> mentions.role(row) == Role.LOOKUP)
        .mapToObj(this::occurrence)
        .distinct()
        .toList();
  }

  private boolean isName(int row) {
    return mentions.role(row).isNameOf(mentions.target(row));
  }

  @Override
  public List<Occurrence> at(SourceFile file, int offset) {
    Set<Occurrence> found = new LinkedHashSet<>();
    long best = Long.MAX_VALUE;
    for (Inclusion inclusion : inclusionsOf(file)) {
      int point = inclusion.base() + offset;
      for (int row = 0; offset <= inclusion.file().length() && row < mentions.size(); row++) {
        long at = mentions.place(row);
        if (Place.start(at) <= point && point <= Place.end(at)) {
          // A name wins over an expression around it, and an inner expression over an outer one.
          long rank = isName(row) ? 0 : 1L + Place.end(at) - Place.start(at);
          if (rank < best) {
            best = rank;
            found.clear();
          }
          if (rank == best) {
            found.add(occurrence(row));
          }
        }
      }
    }
    return List.copyOf(found);
  }

  @Override
  public List<Occurrence> references(List<Declaration> declarations) {
    Set<Occurrence> found = new LinkedHashSet<>();
    Set<Declaration> wanted = new HashSet<>();
    for (Declaration declaration : declarations) {
      for (Declaration maker : declaration.makers()) {
        found.add(new Occurrence(maker.span(), Role.DECLARATION, maker, Optional.empty()));
      }
      if (wanted.add(declaration) && declaration.kind() == Declaration.Kind.FIELD) {
        wanted.addAll(
            fields.familyOf((Entry) declaration, requireNonNull(symbols.find(declaration.name()))));
      }
    }
    Set<Declaration.Kind> kinds = EnumSet.noneOf(Declaration.Kind.class);
    wanted.forEach(declaration -> kinds.add(declaration.kind()));
    boolean hasMakers =
        kinds.contains(Declaration.Kind.DEF) || kinds.contains(Declaration.Kind.DEFM);
    for (int row = 0; row < mentions.size(); row++) {
      Declaration target = mentions.target(row);
      if ((kinds.contains(target.kind()) && wanted.contains(target))
          || (hasMakers
              && target instanceof ComposedDef made
              && records.isMadeBy(made.def(), wanted))) {
        found.add(occurrence(row));
      }
    }
    return List.copyOf(found);
  }

  @Override
  public List<Declaration> defsOf(Declaration declaration) {
    Set<Declaration> maker = Set.of(declaration);
    return declaration instanceof ComposedDef
        ? List.of(declaration)
        : defs.stream().filter(def -> records.isMadeBy(def, maker)).map(records::of).toList();
  }

  @Override
  public List<SourceFile> includes(SourceFile file) {
    return sources.inclusions().stream()
        .map(Inclusion::file)
        .filter(other -> other.includedFrom().filter(at -> isSame(at.file(), file)).isPresent())
        .toList();
  }

  @Override
  public Optional<Declaration> findDef(String name) {
    return Optional.ofNullable(defsByName.get(ByteStrings.encode(name))).map(records::of);
  }

  @Override
  public Optional<Declaration> findGlobal(String name) {
    return Optional.ofNullable(globals.get(name));
  }

  @Override
  public List<Span> unresolved(SourceFile file) {
    List<Inclusion> inclusions = inclusionsOf(file);
    List<Span> found = new ArrayList<>();
    for (Lexeme token : Lexemes.ofAllBranches(file)) {
      if (token.kind() == Token.NAME
          && inclusions.stream().noneMatch(each -> resolved.get(each.base() + token.start()))) {
        found.add(new Span(file, token.start(), token.end()));
      }
    }
    return found;
  }

  private Occurrence occurrence(int row) {
    return new Occurrence(
        sources.span(mentions.place(row)),
        mentions.role(row),
        mentions.target(row),
        mentions.holder(row));
  }

  private List<Inclusion> inclusionsOf(SourceFile file) {
    return sources.inclusions().stream().filter(each -> isSame(each.file(), file)).toList();
  }

  private static boolean isSame(SourceFile one, SourceFile other) {
    return one.name().equals(other.name());
  }
}
