package dev.jtblgen.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Collects the errors of a stage, so that one run reports all of them. */
final class Diagnostics {
  private static final int MAX_ERRORS = 50;

  private final Set<String> errors = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private int unshown;

  void error(String message) {
    error(() -> message);
  }

  /** Past the limit an error is only counted, since naming its symbols takes a search. */
  void error(Supplier<String> message) {
    if (errors.size() < MAX_ERRORS) {
      errors.add(message.get());
    } else {
      unshown++;
    }
  }

  void warning(String message) {
    warnings.add(message);
  }

  boolean hasErrors() {
    return !errors.isEmpty();
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Ends the link if a stage has failed, since the next would only report consequences. */
  void check() throws LinkException {
    if (errors.isEmpty()) {
      return;
    }
    List<String> shown = new ArrayList<>(errors);
    if (unshown > 0) {
      shown.add("and " + unshown + " more errors");
    }
    throw new LinkException(shown);
  }
}
