package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.source.Comments;
import dev.jtblgen.lang.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A declaration in the text. It holds positions and no syntax, so that the syntax tree can be
 * freed. It changes only during the load.
 */
public final class Entry implements Declaration {
  private final RecordEntries entries;
  private final Kind kind;

  /** Null if the name is an expression. */
  private final @Nullable String name;

  private final @Nullable Entry owner;
  private Map<Symbol, Entry> fields = Map.of();

  /** The place of the name. For a class with a forward declaration, it is in the definition. */
  public long at;

  public List<Entry> parameters = List.of();

  /** The place of the list of parents. */
  public long parentsAt;

  public long typeAt;
  public long valueAt;

  /** The type of a field, template argument or variable. */
  private Type type = Type.UNSET;

  /** The records that supply {@link #fields()}. */
  public List<Entity> holders = List.of();

  Entry(RecordEntries entries, Kind kind, @Nullable String name, long at, @Nullable Entry owner) {
    this.entries = entries;
    this.kind = kind;
    this.name = name;
    this.at = at;
    this.owner = owner;
  }

  public void setType(Type type) {
    this.type = type;
    this.holders = type.classes();
  }

  /** The first declaration of a field in this record's own body. */
  @Nullable Entry field(Symbol field) {
    return fields.get(field);
  }

  /** Returns the body's earlier declaration of that field, if there is one. */
  @Nullable Entry addField(Symbol field, Entry declaration) {
    if (fields.isEmpty()) {
      fields = new HashMap<>(4);
    }
    return fields.putIfAbsent(field, declaration);
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public String name() {
    return name != null ? name : text(at);
  }

  @Override
  public boolean isComputed() {
    return name == null;
  }

  @Override
  public Span span() {
    return entries.sources.span(at);
  }

  @Override
  public Optional<Declaration> owner() {
    return Optional.ofNullable(owner);
  }

  @Override
  public List<Declaration> parameters() {
    return List.copyOf(parameters);
  }

  @Override
  public String type() {
    if (typeAt != Place.NONE) {
      return text(typeAt);
    }
    return type.kind == Type.Kind.UNSET ? after("", parentsAt) : type.toString();
  }

  @Override
  public Optional<Span> value() {
    return valueAt == Place.NONE ? Optional.empty() : Optional.of(entries.sources.span(valueAt));
  }

  @Override
  public String comment() {
    boolean sharesLine = owner != null && entries.sources.onSameLine(at, owner.at);
    return sharesLine || kind == Kind.OPERATOR_VARIABLE ? "" : Comments.at(span());
  }

  @Override
  public List<Declaration> fields() {
    return entries.fieldsOf(holders);
  }

  @Override
  public List<Declaration> makers() {
    return List.of();
  }

  @Override
  public String signature() {
    return switch (kind) {
      case CLASS -> head("class");
      case MULTICLASS -> head("multiclass");
      case DEF, COMPOSED_DEF -> head("def");
      case DEFM -> head("defm");
      case FIELD, TEMPLATE_ARGUMENT -> text(typeAt) + " " + name + after(" = ", valueAt);
      case DEFVAR -> "defvar " + name + after(" = ", valueAt) + typeComment();
      case DEFSET -> "defset " + text(typeAt) + " " + name;
      case DEFTYPE -> "deftype " + name + after(" = ", typeAt);
      case LOOP_VARIABLE -> "foreach " + name + after(" = ", valueAt) + typeComment();
      case OPERATOR_VARIABLE -> name + typeComment();
      case MACRO -> "#define " + name;
    };
  }

  private String head(String keyword) {
    StringJoiner list = new StringJoiner(", ", "<", ">").setEmptyValue("");
    parameters.forEach(parameter -> list.add(parameter.signature()));
    return (keyword + " " + name()).strip() + list + after(" : ", parentsAt);
  }

  private String typeComment() {
    return type.kind == Type.Kind.UNSET ? "" : "  // " + type;
  }

  private String after(String mark, long place) {
    return place == Place.NONE ? "" : mark + text(place);
  }

  private String text(long place) {
    return entries.sources.span(place).text();
  }

  @Override
  public String toString() {
    return kind + " " + name() + " at " + span();
  }
}
