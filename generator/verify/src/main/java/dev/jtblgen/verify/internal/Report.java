package dev.jtblgen.verify.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.verify.internal.Finding.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The outcomes for the rules of a description, in the order of its source.
 *
 * @param solverVersion empty if values were only tried
 */
public record Report(Optional<String> solverVersion, List<Finding> findings) {
  /** A counterexample for each wrong rule. */
  public List<Diagnostic> errors() {
    return findings.stream().flatMap(each -> each.error().stream()).toList();
  }

  public List<Finding> with(Status status) {
    return findings.stream().filter(each -> each.status() == status).toList();
  }

  /** The undecided rules, or all rules, and then the counts. */
  public String text(boolean listsAll) {
    StringBuilder text = new StringBuilder();
    List<Finding> listed = listsAll ? findings : with(Status.UNDECIDED);
    Map<Boolean, List<Finding>> isBrief =
        listed.stream().collect(partitioningBy(it -> !listsAll && it.check().isOfLibrary()));
    appendBriefly(isBrief.getOrDefault(true, List.of()), text);
    isBrief.getOrDefault(false, List.of()).forEach(each -> text.append(each).append('\n'));
    text.append(text.isEmpty() ? "" : "\n");
    Status good = solverVersion.isPresent() ? Status.PROVED : Status.TESTED;
    text.append(row("", "rules", good, Status.UNDECIDED, Status.WRONG));
    List<Finding> rules =
        findings.stream().filter(each -> each.status() != Status.DEFINITION).toList();
    for (boolean isOfLibrary : List.of(false, true)) {
      for (boolean hasFloats : List.of(false, true)) {
        List<Finding> group =
            rules.stream()
                .filter(
                    it -> it.check().isOfLibrary() == isOfLibrary && it.hasFloats() == hasFloats)
                .toList();
        if (!group.isEmpty()) {
          text.append(
              counts(
                  (isOfLibrary ? "library, " : "description, ")
                      + (hasFloats ? "floats" : "integers"),
                  group,
                  good));
        }
      }
    }
    text.append(counts("all", rules, good)).append('\n');
    int definitions = findings.size() - rules.size();
    if (definitions > 0) {
      text.append(
          "Not counted: "
              + definitions
              + (definitions == 1 ? " definition" : " definitions")
              + ", which nothing could contradict.\n");
    }
    return text
        + solverVersion
            .map(version -> "The proofs are by z3 " + version + ".\n")
            .orElse(
                "Without z3 the rules were tested on edge and random values, which is no proof.\n");
  }

  /** One line for each file and reason, so that the library does not bury the user's own rules. */
  private static void appendBriefly(List<Finding> undecided, StringBuilder text) {
    Map<List<String>, List<Finding>> groups = new LinkedHashMap<>();
    for (Finding each : undecided) {
      List<String> key = List.of(each.place().file().name(), each.reason());
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(each);
    }
    groups.forEach(
        (key, group) -> {
          String lines =
              group.stream()
                  .map(it -> it.place().line())
                  .distinct()
                  .sorted()
                  .map(String::valueOf)
                  .collect(joining(", "));
          text.append(
                  group.size() == 1
                      ? group.get(0)
                      : key.get(0)
                          + ": undecided: "
                          + group.size()
                          + " expansions, at "
                          + (lines.contains(",") ? "lines " : "line ")
                          + lines
                          + ": "
                          + key.get(1))
              .append('\n');
        });
  }

  private static String counts(String title, List<Finding> group, Status good) {
    return row(
        title,
        group.size(),
        count(group, good),
        count(group, Status.UNDECIDED),
        count(group, Status.WRONG));
  }

  private static long count(List<Finding> group, Status status) {
    return group.stream().filter(each -> each.status() == status).count();
  }

  private static String row(Object... cells) {
    return "%-21s %6s %7s %10s %6s\n".formatted(cells);
  }
}
