package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;

/** A def whose name a defm or a paste made. There can be very many, so each is made on demand. */
record ComposedDef(Entity def, RecordEntries entries) implements Declaration {
  @Override
  public Kind kind() {
    return Kind.COMPOSED_DEF;
  }

  @Override
  public String name() {
    return ByteStrings.decode(def.name);
  }

  @Override
  public boolean isComputed() {
    return false;
  }

  @Override
  public Span span() {
    List<Declaration> makers = makers();
    return makers.isEmpty() ? entries.sources.span(def.at) : makers.get(0).span();
  }

  @Override
  public Optional<Declaration> owner() {
    return Optional.empty();
  }

  @Override
  public List<Declaration> parameters() {
    return List.of();
  }

  @Override
  public String type() {
    return String.join(", ", def.ancestry.parents().stream().map(parent -> parent.name).toList());
  }

  @Override
  public Optional<Span> value() {
    return Optional.empty();
  }

  @Override
  public String comment() {
    return makers().stream()
        .map(Declaration::comment)
        .filter(comment -> !comment.isEmpty())
        .findFirst()
        .orElse("");
  }

  @Override
  public List<Declaration> fields() {
    return entries.fieldsOf(List.of(def));
  }

  @Override
  public String signature() {
    return "def " + name() + (def.ancestry.isEmpty() ? "" : " : " + type());
  }

  @Override
  public List<Declaration> makers() {
    return entries.makersOf(def);
  }

  @Override
  public String toString() {
    return kind() + " " + name() + " at " + span();
  }
}
