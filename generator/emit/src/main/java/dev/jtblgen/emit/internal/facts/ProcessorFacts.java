package dev.jtblgen.emit.internal.facts;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A processor with no feature string: its features, its attributes and the predicates that hold.
 */
public final class ProcessorFacts {
  private final TargetFacts target;
  private final String name;
  private final SortedSet<String> features = new TreeSet<>();
  private final Map<List<Object>, Optional<Object>> values = new HashMap<>();
  private final Map<Definition, Tristate> answers = new HashMap<>();

  ProcessorFacts(TargetFacts target, SubtargetModel.Processor processor) {
    this.target = target;
    this.name = processor.name();
    Deque<String> pending = new ArrayDeque<>(processor.features());
    while (!pending.isEmpty()) {
      String feature = pending.pop();
      if (features.add(feature)) {
        pending.addAll(target.feature(feature).implies());
      }
    }
  }

  public String name() {
    return name;
  }

  /** The names of its features, the implied ones too. */
  public SortedSet<String> features() {
    return Collections.unmodifiableSortedSet(features);
  }

  /** The value of an attribute that has no index, as a Boolean, Long or String, if it is known. */
  public Optional<Object> value(Attribute attribute) {
    return value(attribute, List.of())
        .map(value -> value instanceof Formula.Constant constant ? constant.name() : value);
  }

  /** Whether all of some {@code Predicate} records hold. */
  public Tristate satisfies(List<Definition> predicates) {
    Tristate all = Tristate.YES;
    for (Definition predicate : predicates) {
      all = all.and(answers.computeIfAbsent(predicate, this::decide));
    }
    return all;
  }

  private Tristate decide(Definition predicate) {
    String condition = predicate.findString("CondString").orElse("").strip();
    if (target.model().codeIsJava() && !condition.isEmpty()) {
      return Tristate.of(Formula.evaluate(condition, new Names(null)));
    }
    return predicate
        .findDag("AssemblerCondDag")
        .map(this::decide)
        .orElseGet(
            () ->
                switch (condition) {
                  case "", "true" -> Tristate.YES;
                  case "false" -> Tristate.NO;
                  default -> Tristate.UNKNOWN;
                });
  }

  private Tristate decide(Value test) {
    if (test instanceof Value.Def def && def.definition().isSubclassOf("SubtargetFeature")) {
      return Tristate.of(features.contains(target.names().of(def.definition())));
    } else if (test instanceof Value.Dag dag && !dag.arguments().isEmpty()) {
      Stream<Tristate> parts = dag.arguments().stream().map(part -> decide(part.value()));
      return switch (dag.operator().toString()) {
        case "all_of" -> parts.reduce(Tristate.YES, Tristate::and);
        case "any_of" -> parts.reduce(Tristate.NO, Tristate::or);
        case "not" -> parts.reduce(Tristate.NO, Tristate::or).not();
        default -> Tristate.UNKNOWN;
      };
    }
    return Tristate.UNKNOWN;
  }

  private Optional<Object> value(Attribute attribute, List<Object> index) {
    if (index.size() != (attribute.index().isPresent() ? 1 : 0)) {
      return Optional.empty();
    }
    List<Object> key = List.of(attribute.accessor(), index);
    Optional<Object> known = values.get(key);
    if (known == null) {
      // The model has refused a formula that needs its own result.
      Object plain = beforeFormula(attribute, index.isEmpty() ? "" : index.get(0).toString());
      known =
          Optional.ofNullable(
              attribute.formula().isEmpty()
                  ? plain
                  : Formula.evaluate(attribute.formula(), new Names(plain)));
      values.put(key, known);
    }
    return known;
  }

  private Object beforeFormula(Attribute attribute, String index) {
    Kind kind = attribute.kind();
    Object value =
        literal(kind, attribute.initialByProcessor().getOrDefault(name, attribute.initial()));
    for (SubtargetModel.Setting setting : attribute.settings()) {
      if (features.contains(setting.feature()) && setting.index().equals(index)) {
        Object given = literal(kind, setting.value());
        value = kind instanceof Kind.Truth || rank(given) > rank(value) ? given : value;
      }
    }
    return value;
  }

  private static long rank(Object value) {
    return value instanceof Formula.Constant constant ? constant.rank() : (Long) value;
  }

  private Object literal(Kind kind, String text) {
    if (kind instanceof Kind.Enumerated type) {
      return requireNonNull(constant(type.enumeration(), text));
    } else if (kind instanceof Kind.Truth) {
      return Boolean.valueOf(text);
    }
    return kind instanceof Kind.Numeric ? Long.valueOf(text) : text;
  }

  private Formula.@Nullable Constant constant(String type, String constant) {
    return target.subtarget().enumerations().stream()
        .filter(each -> each.name().equals(type) && each.constants().contains(constant))
        .map(each -> new Formula.Constant(constant, each.constants().indexOf(constant)))
        .findFirst()
        .orElse(null);
  }

  private final class Names implements Formula.Scope {
    private final @Nullable Object value;

    Names(@Nullable Object value) {
      this.value = value;
    }

    @Override
    public @Nullable Object name(String dotted) {
      String prefix = target.model().name();
      String[] parts = dotted.replace(prefix + "Subtarget.", "").split("\\.", -1);
      if (parts.length != 2) {
        return dotted.equals("value") ? value : null;
      } else if (parts[0].equals(prefix + "Feature")) {
        return target.findFeature(parts[1]).orElse(null);
      }
      return constant(parts[0], parts[1]);
    }

    @Override
    public @Nullable Object call(String method, List<Object> arguments) {
      if (method.equals("has")
          && arguments.size() == 1
          && arguments.get(0) instanceof SubtargetModel.Feature feature) {
        return features.contains(feature.name());
      } else if (method.equals("processor") && arguments.isEmpty()) {
        return name;
      }
      return target.subtarget().attributes().stream()
          .filter(attribute -> attribute.accessor().equals(method))
          .findFirst()
          .flatMap(attribute -> value(attribute, arguments))
          .orElse(null);
    }
  }
}
