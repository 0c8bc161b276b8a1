package dev.jtblgen.emit.internal.diff;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * All that differs between two descriptions.
 *
 * @param breaks what may stop code that uses the generated Java from compiling or working
 * @param notes what could not be compared
 */
public record Report(
    List<Change> changes,
    List<Reach> availability,
    List<Moved> encodings,
    List<String> breaks,
    List<String> notes) {
  enum How {
    ADDED,
    REMOVED,
    RENAMED,
    CHANGED;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A field; a side that lacks it has no value. */
  record FieldChange(String name, Optional<String> before, Optional<String> after) {}

  /** A record that differs. One that is added or removed has the fields that say most about it. */
  record Change(
      Category category, How how, String name, String oldName, List<FieldChange> fields) {}

  /** Instructions that the same processors gain and lose. */
  record Reach(
      List<String> instructions, List<String> gained, List<String> lost, List<String> unknown) {}

  record Moved(Category category, String name, String before, String after) {}

  public boolean isEmpty() {
    return changes.isEmpty() && availability.isEmpty() && encodings.isEmpty() && breaks.isEmpty();
  }
}
