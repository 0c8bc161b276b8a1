package dev.jtblgen.model.internal.subtarget;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.ChosenType;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Condition;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads LLVM's {@code HwMode} records, and the records that choose by mode. */
public final class HardwareModes {
  /** The mode that holds when no other does. */
  public static final String DEFAULT = "DefaultMode";

  private static final Pattern ACCESSOR = Pattern.compile("(!?)\\w+(?:->|\\.)(\\w+)\\(\\)");

  private static final Condition NEVER = new Condition.AnyOf(List.of());

  private final Description description;
  private final List<Definition> features;

  HardwareModes(Description description, List<Definition> features) {
    this.description = description;
    this.features = features;
  }

  /** What a {@code HwModeSelect} chooses, by the name of each mode that it lists. */
  public static SortedMap<String, Definition> choices(Definition select, RecordNames names) {
    List<Definition> modes = select.getDefs("Modes");
    List<Definition> objects = select.getDefs("Objects");
    SortedMap<String, Definition> choices = new TreeMap<>();
    for (int index = 0; index < Math.min(modes.size(), objects.size()); index++) {
      choices.put(names.of(modes.get(index)), objects.get(index));
    }
    if (choices.size() != modes.size() || choices.size() != objects.size()) {
      throw Description.error(
          select,
          "Modes",
          "hardware-mode",
          "'" + select.name() + "' must list each mode once, and one choice for each");
    }
    return choices;
  }

  /** Whether a type is a {@code ValueTypeByHwMode}, which is a different type in each mode. */
  public static boolean isChosenType(Definition type) {
    return type.isSubclassOf("HwModeSelect") && type.isSubclassOf("ValueType");
  }

  List<Mode> modes() {
    List<Definition> records =
        description.sorted("HwMode", Comparator.naturalOrder()).stream()
            .filter(each -> !each.name().equals(DEFAULT))
            .toList();
    return description.readEach(
        records, each -> new Mode(description.names().of(each), condition(each)));
  }

  List<ChosenType> types() {
    List<Definition> records =
        description.sorted("HwModeSelect", Comparator.naturalOrder()).stream()
            .filter(each -> isChosenType(each) && !each.isAnonymous())
            .toList();
    return description.readEach(records, this::type);
  }

  private ChosenType type(Definition record) {
    SortedMap<String, String> byMode = new TreeMap<>();
    choices(record, description.names()).forEach((mode, type) -> byMode.put(mode, type.name()));
    return new ChosenType(record.name(), byMode);
  }

  /** Up to LLVM 21 a mode has a feature string. After that it has only predicates. */
  private Condition condition(Definition mode) {
    List<Condition> all = new ArrayList<>();
    for (String flag : mode.findString("Features").orElse("").split(",", -1)) {
      if (!flag.isBlank()) {
        all.add(flag(flag.strip(), mode));
      }
    }
    if (all.isEmpty()) {
      for (Definition predicate : mode.findDefs("Predicates").orElse(List.of())) {
        predicate(predicate, mode).ifPresent(all::add);
      }
    }
    return all.isEmpty() ? NEVER : new Condition.AllOf(List.copyOf(all));
  }

  private Condition flag(String flag, Definition mode) {
    String key = flag.replaceFirst("^[+-]", "");
    List<Condition> named = having(each -> each.getString("Name").equals(key));
    if (named.isEmpty()) {
      description.warn(
          mode,
          "Features",
          "hardware-mode",
          "no subtarget is in the mode '%s': there is no feature \"%s\""
              .formatted(mode.name(), key));
      return NEVER;
    }
    return flag.startsWith("-") ? new Condition.Not(named.get(0)) : named.get(0);
  }

  private List<Condition> having(Predicate<Definition> test) {
    return features.stream().filter(test).map(this::has).toList();
  }

  private Condition has(Definition feature) {
    return new Condition.Has(description.names().of(feature));
  }

  private Optional<Condition> predicate(Definition predicate, Definition mode) {
    Optional<Value.Dag> test = predicate.findDag("AssemblerCondDag");
    if (test.isPresent()) {
      return Optional.of(featureTest(test.get(), predicate));
    }
    String code = predicate.getString("CondString").strip();
    if (code.equals("true") || code.equals("false")) {
      return Optional.of(code.equals("true") ? new Condition.AllOf(List.of()) : NEVER);
    }
    Matcher call = ACCESSOR.matcher(code);
    if (call.matches()) {
      List<Condition> setters =
          having(
              each ->
                  each.getString("FieldName").equalsIgnoreCase(call.group(2))
                      && each.getString("Value").equals("true"));
      if (!setters.isEmpty()) {
        Condition any = new Condition.AnyOf(setters);
        return Optional.of(call.group(1).isEmpty() ? any : new Condition.Not(any));
      }
    }
    description.warn(
        mode,
        "Predicates",
        "hardware-mode",
        "'%s' is C++ that tests no plain feature, so as in llvm-mc it has no say in the mode '%s'"
            .formatted(predicate.name(), mode.name()));
    return Optional.empty();
  }

  private Condition featureTest(Value test, Definition predicate) {
    if (test instanceof Value.Def def && def.definition().isSubclassOf("SubtargetFeature")) {
      return has(def.definition());
    }
    if (test instanceof Value.Dag dag) {
      List<Condition> parts =
          dag.arguments().stream().map(each -> featureTest(each.value(), predicate)).toList();
      String operator = dag.operator().toString();
      if (operator.equals("all_of") || operator.equals("any_of")) {
        return operator.equals("all_of") ? new Condition.AllOf(parts) : new Condition.AnyOf(parts);
      }
      if (operator.equals("not") && parts.size() == 1) {
        return new Condition.Not(parts.get(0));
      }
    }
    throw Description.error(
        predicate,
        "AssemblerCondDag",
        "assembler-predicate",
        test + " is not a feature, nor all_of, any_of or not of some");
  }
}
