package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the patterns that are never chosen, because a better one makes the very same tests. */
final class ShadowedPatterns {
  private record Form(Rule<?> rule, Site site) {}

  private final Map<List<?>, List<Form>> byTests = new LinkedHashMap<>();

  /** Notes one form of the pattern at {@code site}. */
  void add(Rule<?> rule, Site site) {
    byTests
        .computeIfAbsent(
            List.of(
                rule.predicates(), rule.fixed(), tests(rule.match(), new HashMap<>(), new int[1])),
            key -> new ArrayList<>())
        .add(new Form(rule, site));
  }

  /**
   * The tests that a match makes. A name counts only if it is repeated, since the two nodes must
   * then be the same.
   */
  private static List<?> tests(Match match, Map<String, Integer> firstUses, int[] count) {
    int number = count[0]++;
    return List.of(
        match.shape(),
        match.types(),
        match.predicates().stream().map(Code::body).toList(),
        match.names().stream()
            .map(name -> firstUses.computeIfAbsent(name, key -> number))
            .filter(first -> first != number)
            .toList(),
        match.operands().stream().map(each -> tests(each, firstUses, count)).toList());
  }

  /** A warning for each pattern none of whose forms can win. */
  List<Diagnostic> warnings() {
    Map<Site, Site> beaten = new LinkedHashMap<>();
    Set<Site> winners = new HashSet<>();
    for (List<Form> forms : byTests.values()) {
      Form best = Collections.min(forms, Comparator.comparing(Form::rule, Rule.BEST_FIRST));
      for (Form form : forms) {
        // A duplicate with the same result is harmless, and an extension may replace a pattern.
        if (form.rule().result().equals(best.rule().result())
            || form.rule().layer().compareTo(best.rule().layer()) < 0) {
          winners.add(form.site());
        } else {
          beaten.putIfAbsent(form.site(), best.site());
        }
      }
    }
    beaten.keySet().removeAll(winners);
    List<Diagnostic> warnings = new ArrayList<>();
    beaten.forEach(
        (site, better) ->
            warnings.add(
                site.record()
                    .warningAt(site.field(), "unreachable-pattern", "this pattern is never chosen")
                    .withNote(
                        better.record().span(),
                        "this one matches the same, and wins whatever the register classes")));
    return warnings;
  }
}
