package dev.jtblgen.mc.subtarget;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the processors and features of a target say of one attribute. */
final class Attribute {
  /** The index is empty unless the attribute has one. */
  private record Setting(Feature feature, String index, Object value) {}

  private final Object initial;
  private final Map<String, Object> byProcessor = new HashMap<>();
  private final List<Setting> settings = new ArrayList<>();

  Attribute(Object initial) {
    this.initial = initial;
  }

  Attribute copy() {
    Attribute copy = new Attribute(initial);
    copy.byProcessor.putAll(byProcessor);
    copy.settings.addAll(settings);
    return copy;
  }

  void startAt(String processor, Object value) {
    byProcessor.put(processor, value);
  }

  void setBy(Feature feature, String index, Object value) {
    settings.add(new Setting(feature, index, value));
  }

  /** The highest value wins. Of two truth values, that of the later feature by name wins. */
  Object value(String processor, Set<Feature> enabled, String index) {
    Object value = byProcessor.getOrDefault(processor, initial);
    String decider = "";
    for (Setting setting : settings) {
      if (enabled.contains(setting.feature()) && setting.index().equals(index)) {
        String feature = setting.feature().name();
        if (value instanceof Boolean
            ? feature.compareTo(decider) > 0
            : rank(setting.value()) > rank(value)) {
          value = setting.value();
          decider = feature;
        }
      }
    }
    return value;
  }

  // The constants of a generated enum stand in the order that the description gives.
  @SuppressWarnings("EnumOrdinal")
  private static long rank(Object value) {
    return value instanceof Enum<?> constant ? constant.ordinal() : (Long) value;
  }
}
