package dev.jtblgen.mc.subtarget;

import dev.jtblgen.mc.ValueType;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A processor and the features that are on. Generated subclasses add typed accessors. */
public abstract class Subtarget {
  private final FeatureTable table;
  private final String processor;
  private final Set<Feature> enabled;
  private final Map<String, Long> numbers;

  /** Made when it is first asked for. Threads that race here get equal immutable lists. */
  private @Nullable List<String> keys;

  /**
   * Selects a processor and applies a feature string such as {@code +a,-b}. Turning a feature on
   * turns on all that it implies; turning one off turns off all that imply it.
   *
   * @throws dev.jtblgen.mc.InvalidTargetException if the processor or a feature is unknown
   */
  protected Subtarget(FeatureTable table, String processor, String features) {
    this.table = table;
    this.processor = table.resolveProcessor(processor);
    this.enabled = table.resolveFeatures(this.processor, features);
    this.numbers = table.resolveNumbers(features);
  }

  /** The number that the feature string gave as {@code +key=123}. */
  protected final OptionalLong number(String key) {
    Long value = numbers.get(key);
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** An attribute as the processor and the features make it, before its formula. */
  protected final Object value(String attribute) {
    return value(attribute, "");
  }

  /** The same for one element of an attribute that has an index. */
  protected final Object value(String attribute, Object index) {
    return table.attribute(attribute).value(processor, enabled, index.toString());
  }

  /** What the attribute's accessor returns. A subclass overrides this to apply formulas. */
  protected Object attribute(String name) {
    return value(name);
  }

  /** Whether the description has an attribute of this name. */
  public final boolean hasAttribute(String name) {
    return table.hasAttribute(name);
  }

  /**
   * A boolean attribute, by its name in the description. A back end reads attributes by name, so
   * that it can drive any extension of its description.
   *
   * @throws dev.jtblgen.mc.InvalidTargetException if the description has no such attribute
   */
  public final boolean booleanAttribute(String name) {
    return (Boolean) attribute(name);
  }

  /** A numeric attribute; see {@link #booleanAttribute}. */
  public final long numberAttribute(String name) {
    return (Long) attribute(name);
  }

  /**
   * A text attribute; see {@link #booleanAttribute}. For an enumeration, the result is the name of
   * the value.
   */
  public final String textAttribute(String name) {
    return attribute(name).toString();
  }

  /** The processor's name; empty if none was named and the target has no {@code generic}. */
  public final String processor() {
    return processor;
  }

  /** Whether a feature is on. */
  public final boolean has(Feature feature) {
    return enabled.contains(feature);
  }

  /** The hardware modes that the features turn on, in name order; none in the default mode. */
  public List<HardwareMode> modes() {
    return List.of();
  }

  /** What a {@code ValueTypeByHwMode} is in these modes. Any other type is returned as it is. */
  public ValueType resolve(ValueType type) {
    return type;
  }

  /** The keys of the features that are on, sorted. */
  public final List<String> features() {
    List<String> known = keys;
    if (known == null) {
      known =
          enabled.stream()
              .map(feature -> table.describe(feature).key())
              .filter(key -> !key.isEmpty())
              .sorted()
              .toList();
      keys = known;
    }
    return known;
  }

  @Override
  public final String toString() {
    return processor + features();
  }
}
