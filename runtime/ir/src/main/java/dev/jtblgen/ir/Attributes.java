package dev.jtblgen.ir;

import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The immutable attributes of a function, a result or a parameter, under their names in IR. */
public final class Attributes {
  /** No attributes. */
  public static final Attributes NONE = new Attributes(List.of());

  /**
   * One attribute.
   *
   * @param value the text in its parentheses or after its {@code =}, or empty
   * @param type that of {@code byval}, {@code sret} and the like
   * @param quoted whether it is a string attribute, {@code "name"="value"}
   */
  public record Attribute(String name, String value, @Nullable Type type, boolean quoted) {
    @Override
    public String toString() {
      if (quoted) {
        return Syntax.quote(name) + (value.isEmpty() ? "" : "=" + Syntax.quote(value));
      }
      if (type != null) {
        return name + "(" + type + ")";
      }
      if (value.isEmpty()) {
        return name;
      }
      return name.equals("align") ? "align " + value : name + "(" + value + ")";
    }
  }

  private final List<Attribute> all;

  /**
   * A Bloom filter of the names, which is fast for the usual query: an attribute that is absent.
   */
  private final long names;

  /** Copies the list. If two attributes have the same name, the first is used. */
  public Attributes(List<Attribute> all) {
    this.all = List.copyOf(all);
    long bits = 0;
    for (int i = 0; i < this.all.size(); i++) {
      bits |= bitFor(this.all.get(i).name());
    }
    this.names = bits;
  }

  private static long bitFor(String name) {
    return 1L << name.hashCode();
  }

  /** Attributes that are bare keywords, such as {@code noinline} and {@code signext}. */
  public static Attributes of(String... keywords) {
    Attributes attributes = NONE;
    for (String keyword : keywords) {
      attributes = attributes.with(new Attribute(keyword, "", null, false));
    }
    return attributes;
  }

  /** Every attribute, in order; unmodifiable. */
  public List<Attribute> all() {
    return all;
  }

  public boolean has(String name) {
    return find(name) != null;
  }

  /** The value of an attribute such as {@code "nvvm.maxntid"}, or null if it is absent. */
  public @Nullable String value(String name) {
    Attribute attribute = find(name);
    return attribute == null ? null : attribute.value();
  }

  /** The type of an attribute such as {@code byval}, or null if it is absent. */
  public @Nullable Type type(String name) {
    Attribute attribute = find(name);
    return attribute == null ? null : attribute.type();
  }

  /** The bytes that {@code align} gives, or 0 if it is absent. */
  public long alignment() {
    Attribute attribute = find("align");
    return attribute == null || attribute.quoted() ? 0 : Long.parseLong(attribute.value());
  }

  /** These attributes and one more, which replaces any of the same name. */
  public Attributes with(Attribute attribute) {
    List<Attribute> result = new ArrayList<>(without(attribute.name()).all);
    result.add(attribute);
    return new Attributes(result);
  }

  /** These attributes with {@code align}, in bytes. */
  public Attributes withAlignment(long bytes) {
    return with(new Attribute("align", Long.toString(bytes), null, false));
  }

  /** These attributes, but none of this name. */
  public Attributes without(String name) {
    List<Attribute> result = new ArrayList<>();
    for (Attribute attribute : all) {
      if (!attribute.name().equals(name)) {
        result.add(attribute);
      }
    }
    return new Attributes(result);
  }

  private @Nullable Attribute find(String name) {
    if ((names & bitFor(name)) == 0) {
      return null;
    }
    for (int i = 0; i < all.size(); i++) {
      Attribute attribute = all.get(i);
      if (attribute.name().equals(name)) {
        return attribute;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    for (Attribute attribute : all) {
      text.add(attribute.toString());
    }
    return text.toString();
  }
}
