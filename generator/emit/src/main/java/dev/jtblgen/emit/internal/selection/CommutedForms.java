package dev.jtblgen.emit.internal.selection;

import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Pairs the forms of a pattern that differ in the order of the root's operands, to share code. */
final class CommutedForms {
  private final Map<String, Rule<Result>> originals = new HashMap<>();
  private final Set<String> shared = new HashSet<>();

  CommutedForms(List<Rule<Result>> rules) {
    Map<List<?>, Rule<Result>> unpaired = new HashMap<>();
    for (Rule<Result> rule : rules.stream().sorted(Comparator.comparing(Rule::name)).toList()) {
      Rule<Result> original = unpaired.remove(content(rule, rule.match()));
      if (original != null) {
        originals.put(rule.name(), original);
        shared.add(original.name());
      } else if (rule.match().operands().size() >= 2) {
        unpaired.put(content(rule, swapped(rule.match())), rule);
      }
    }
  }

  private static List<?> content(Rule<Result> rule, Match match) {
    return List.of(rule.source(), rule.predicates(), rule.complexity(), rule.result(), match);
  }

  private static Match swapped(Match root) {
    List<Match> operands = new ArrayList<>(root.operands());
    Collections.swap(operands, 0, 1);
    return new Match(root.shape(), operands, root.names(), root.types(), root.predicates());
  }

  /** The rule whose method also serves this one, when it is given the operands the other way. */
  Optional<Rule<Result>> originalOf(Rule<Result> rule) {
    return Optional.ofNullable(originals.get(rule.name()));
  }

  /** Whether the rule's method serves another form too. */
  boolean isShared(Rule<Result> rule) {
    return shared.contains(rule.name());
  }
}
