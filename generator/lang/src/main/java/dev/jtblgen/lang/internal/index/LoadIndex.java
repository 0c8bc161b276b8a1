package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.index.Occurrence.Role;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.SourceMap.Inclusion;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.syntax.Lexemes;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Answers questions by a scan of what a load collected. */
final class LoadIndex implements Index {
  private static final Comparator<Occurrence> BY_OFFSET =
      Comparator.comparingInt(occurrence -> occurrence.span().start());

  private final SourceMap sources;
  private final List<Declaration> declarations;
  private final Mentions mentions;
  private final BitSet resolved;
  private final RecordEntries records;
  private final FieldEntries fields;
  private final List<Entity> defs;
  private final Map<String, Entity> defsByName;
  private final Map<String, Entry> types;
  private final Map<String, Entry> multiclasses;
  private final Symbols symbols;
  private final List<Long> inactive;

  LoadIndex(
      IndexBuilder collected,
      Map<String, Entity> defsByName,
      List<Entity> defs,
      Symbols symbols,
      List<Long> inactive) {
    this.defsByName = defsByName;
    this.types = collected.types;
    this.multiclasses = collected.multiclasses;
    this.inactive = inactive;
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

  private boolean isName(int row) {
    Declaration target = mentions.target(row);
    return mentions.role(row) == Role.DECLARATION
        ? !target.isComputed() && !target.name().isEmpty()
        : mentions.role(row) != Role.LOOKUP;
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
  public List<Occurrence> references(Declaration declaration) {
    Predicate<Declaration> isWanted = sameAs(declaration);
    Set<Occurrence> found = new LinkedHashSet<>();
    for (Declaration maker : declaration.makers()) {
      found.add(new Occurrence(maker.span(), Role.DECLARATION, maker));
    }
    for (int row = 0; row < mentions.size(); row++) {
      if (isWanted.test(mentions.target(row))) {
        found.add(occurrence(row));
      }
    }
    return List.copyOf(found);
  }

  private Predicate<Declaration> sameAs(Declaration declaration) {
    if (!(declaration instanceof Entry entry)) {
      return declaration::equals;
    } else if (entry.kind() == Declaration.Kind.DEF || entry.kind() == Declaration.Kind.DEFM) {
      return target ->
          target == entry || (target instanceof ComposedDef made && entry.makes(made.def()));
    }
    Symbol field = entry.kind() == Declaration.Kind.FIELD ? symbols.find(entry.name()) : null;
    if (field == null) {
      return target -> target == entry;
    }
    Set<Declaration> family = fields.familyOf(entry, field);
    return target -> target.kind() == Declaration.Kind.FIELD && family.contains(target);
  }

  @Override
  public List<Declaration> defsOf(Declaration declaration) {
    return declaration instanceof Entry entry
        ? defs.stream().filter(entry::makes).map(records::of).toList()
        : List.of(declaration);
  }

  @Override
  public List<SourceFile> includes(SourceFile file) {
    return sources.inclusions().stream()
        .map(Inclusion::file)
        .filter(other -> other.includedFrom().filter(at -> isSame(at.file(), file)).isPresent())
        .toList();
  }

  @Override
  public List<Span> inactive(SourceFile file) {
    List<List<Span>> eachTime = new ArrayList<>();
    for (Inclusion inclusion : inclusionsOf(file)) {
      eachTime.add(inactive.stream().filter(inclusion::contains).map(sources::span).toList());
    }
    return eachTime.stream().reduce(LoadIndex::intersection).orElse(List.of());
  }

  /** Both lists are in order, and so is the result. */
  private static List<Span> intersection(List<Span> some, List<Span> others) {
    List<Span> common = new ArrayList<>();
    int next = 0;
    for (Span one : some) {
      while (next < others.size() && others.get(next).end() <= one.start()) {
        next++;
      }
      for (int i = next; i < others.size() && others.get(i).start() < one.end(); i++) {
        int start = Math.max(one.start(), others.get(i).start());
        common.add(new Span(one.file(), start, Math.min(one.end(), others.get(i).end())));
      }
    }
    return common;
  }

  @Override
  public Optional<Declaration> findDef(String name) {
    return Optional.ofNullable(defsByName.get(ByteStrings.encode(name))).map(records::of);
  }

  @Override
  public Optional<Declaration> findClass(String name) {
    return Optional.<Declaration>ofNullable(types.get(name))
        .filter(type -> type.kind() == Declaration.Kind.CLASS);
  }

  @Override
  public Optional<Declaration> findMulticlass(String name) {
    return Optional.ofNullable(multiclasses.get(name));
  }

  @Override
  public List<Span> unresolved(String word) {
    List<Span> found = new ArrayList<>();
    for (SourceFile file : sources.distinctFiles()) {
      List<Inclusion> inclusions = inclusionsOf(file);
      for (Span name : namesIn(file, word)) {
        if (inclusions.stream().noneMatch(each -> resolved.get(each.base() + name.start()))) {
          found.add(name);
        }
      }
    }
    return found;
  }

  private static List<Span> namesIn(SourceFile file, String word) {
    if (!file.text(0, file.length()).contains(word)) {
      return List.of();
    }
    return Lexemes.ofAllBranches(file).stream()
        .filter(it -> it.kind() == Token.NAME && it.end() - it.start() == word.length())
        .map(it -> new Span(file, it.start(), it.end()))
        .filter(name -> name.text().equals(word))
        .toList();
  }

  private Occurrence occurrence(int row) {
    return new Occurrence(
        sources.span(mentions.place(row)), mentions.role(row), mentions.target(row));
  }

  private List<Inclusion> inclusionsOf(SourceFile file) {
    return sources.inclusions().stream().filter(each -> isSame(each.file(), file)).toList();
  }

  private static boolean isSame(SourceFile one, SourceFile other) {
    return one.name().equals(other.name());
  }
}
