package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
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

  /** Rules with the same words are numbered from the second on. Earlier layers keep their names. */
  static <T> List<Rule<T>> inNameOrder(List<Rule<T>> rules) {
    List<Rule<T>> byClaim = new ArrayList<>(new LinkedHashSet<>(rules));
    // An instruction's own pattern has the instruction's name, which is also its key.
    byClaim.sort(
        Comparator.<Rule<T>, Layer>comparing(Rule::layer)
            .thenComparing(rule -> !rule.name().equals(rule.key()))
            .thenComparing(Rule.BEST_FIRST));
    Set<String> taken = new HashSet<>();
    byClaim.replaceAll(rule -> rule.named(unused(rule.name(), taken), rule.key()));
    return byClaim.stream().sorted(Comparator.comparing(Rule::name)).toList();
  }

  private static String unused(String words, Set<String> taken) {
    String name = words;
    for (int form = 2; !taken.add(name); form++) {
      name = words + "_form" + form;
    }
    return name;
  }
}
