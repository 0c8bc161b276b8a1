package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names a rule from the words of its pattern, as in {@code MOV_SPECIAL_local_size_0}. */
final class RuleNames {
  private static final Pattern WORD = Pattern.compile("(?<![$\\w.])-?\\w[\\w.]*+");
  private static final int LONG_ENOUGH = 64;

  private RuleNames() {}

  /** {@code stem}, and then each new word of the left-hand side and of the rule's conditions. */
  static String of(String stem, String source, Match match, List<String> predicates) {
    Set<String> words = new LinkedHashSet<>();
    WORD.matcher(source)
        .results()
        .forEach(word -> words.add(word.group().replace("-", "minus").replace("llvm.", "")));
    words.addAll(match.types());
    words.addAll(predicates);
    String said = stem.toLowerCase(Locale.ROOT);
    words.removeIf(
        word ->
            word.equals("set")
                || word.equals("node")
                || word.equalsIgnoreCase(stem)
                || (word.contains(".") && said.endsWith(word.replace('.', '_'))));
    StringBuilder name = new StringBuilder(stem);
    for (String word : words) {
      if (name.length() + word.length() < LONG_ENOUGH) {
        name.append(word.startsWith("_") ? "" : "_").append(word);
      }
    }
    return Identifiers.of(name.toString());
  }

  /**
   * Makes the names unique and sorts by them. The second rule with a name gets {@code _form2}. The
   * target's own rules choose first, so neither an extension nor the standard expansions can change
   * their names.
   */
  static <T> List<Rule<T>> inNameOrder(List<Rule<T>> rules) {
    List<Rule<T>> byClaim = distinct(rules);
    // An instruction's own pattern has the instruction's name, which is also its key.
    byClaim.sort(
        Comparator.<Rule<T>, Boolean>comparing(rule -> rule.layer() == Layer.STANDARD)
            .thenComparing(Rule::layer)
            .thenComparing(rule -> !rule.name().equals(rule.key()))
            .thenComparing(Rule.BEST_FIRST));
    Set<String> taken = new HashSet<>();
    byClaim.replaceAll(rule -> rule.named(unused(rule.name(), taken), rule.key()));
    return byClaim.stream().sorted(Comparator.comparing(Rule::name)).toList();
  }

  /** Few rules share a key, and a whole rule is slow to hash. */
  private static <T> List<Rule<T>> distinct(List<Rule<T>> rules) {
    Map<String, List<Rule<T>>> byKey = new HashMap<>();
    List<Rule<T>> distinct = new ArrayList<>();
    for (Rule<T> rule : rules) {
      List<Rule<T>> alike = byKey.computeIfAbsent(rule.key(), key -> new ArrayList<>());
      if (!alike.contains(rule)) {
        alike.add(rule);
        distinct.add(rule);
      }
    }
    return distinct;
  }

  private static String unused(String words, Set<String> taken) {
    String name = words;
    for (int form = 2; !taken.add(name); form++) {
      name = words + "_form" + form;
    }
    return name;
  }
}
