package dev.jtblgen.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the errors of a stage, so that one run reports all of them. */
final class Diagnostics {
  private static final int MAX_ERRORS = 50;

  private final Set<String> errors = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();

  void error(String message) {
    errors.add(message);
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
    List<String> shown = new ArrayList<>(errors.stream().limit(MAX_ERRORS).toList());
    if (errors.size() > MAX_ERRORS) {
      shown.add("and " + (errors.size() - MAX_ERRORS) + " more errors");
    }
    throw new LinkException(shown);
  }
}
