package dev.jtblgen.model.internal.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.machine.FlagModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What cases and operands mean. A case or an enumeration is translated once, and used by name. */
final class OperandSemantics {
  private final Processor processor;
  private final Map<Definition, Definition> stated = new HashMap<>();
  private final Optional<Definition> predication;
  private final SortedMap<String, Expr> translated = new TreeMap<>();
  private final Set<Definition> translating = new HashSet<>();

  OperandSemantics(Processor processor) {
    this.processor = processor;
    stated.putAll(processor.library.bySubject("CaseMeaning", "Subject"));
    stated.putAll(processor.library.bySubject("OperandMeaning", "Subject"));
    this.predication =
        processor
            .machine
            .flags()
            .flatMap(FlagModel::predication)
            .map(it -> processor.description.records().derivedFrom("Predication").get(0));
  }

  /** Checks the meaning of every case, used or not. */
  void checkCases() {
    processor.description.readEach(
        processor.library.all("Means"),
        record -> {
          Definition subject = stated.containsValue(record) ? record.getDef("Subject") : record;
          if (subject.isSubclassOf("EnumCase")) {
            ofCase(subject, Scope.closed(new Translation(processor, null), record, "Meaning"));
          } else if (!subject.isSubclassOf("DAGOperand")) {
            throw Description.error(
                record, "Meaning", Scope.TAG, "only an operand or an EnumCase has a meaning");
          }
          return record;
        });
  }

  SortedMap<String, String> texts() {
    SortedMap<String, String> texts = new TreeMap<>();
    translated.forEach((name, value) -> texts.put(name, value.toString()));
    return texts;
  }

  /** The record whose field {@code Meaning} says what a case or a type of operand means. */
  Optional<Definition> of(Definition subject) {
    return Optional.ofNullable(stated.get(subject))
        .or(() -> Optional.of(subject).filter(it -> processor.library.is(it, "Means")));
  }

  boolean isPredicate(Definition operandType) {
    return predication.filter(it -> it.getDef("PredicateOperand").equals(operandType)).isPresent();
  }

  /** What a case means; empty if the case is only a number. */
  Optional<Expr> ofCase(Definition each, Scope user) {
    Optional<Definition> record = of(each);
    if (record.isEmpty()) {
      if (isCondition(each)) {
        throw user.error(
            each.name(),
            "nothing says when '%1$s' holds; add 'def : CaseMeaning<%1$s, (...)>' over its flags"
                .formatted(each.name()));
      }
      return Optional.empty();
    }
    String name = processor.nameOf(each);
    if (!translated.containsKey(name)) {
      if (!translating.add(each)) {
        throw user.error("recursive-fragment", name, "the meaning of '" + name + "' uses itself");
      }
      try {
        translated.put(name, translate(each, record.get()));
      } finally {
        translating.remove(each);
      }
    }
    return Optional.of(use(name));
  }

  private Expr translate(Definition each, Definition record) {
    Scope scope = Scope.closed(new Translation(processor, null), record, "Meaning");
    Item value = Dags.translate(record.getDag("Meaning"), scope);
    return isCondition(each) ? scope.at(value, Type.BIT) : scope.any(value);
  }

  private static boolean isCondition(Definition each) {
    return each.isSubclassOf("ConditionCode") && each.isSubclassOf("SDNode");
  }

  /** What the case in an operand means; empty if the cases are only numbers. */
  Optional<Expr> ofEnumeration(OperandEnum enumeration, Expr number, Scope user) {
    if (enumeration.cases().stream()
        .noneMatch(it -> of(it.record()).isPresent() || isCondition(it.record()))) {
      return Optional.empty();
    }
    String name = enumeration.name() + ".case";
    if (!translated.containsKey(name)) {
      translated.put(name, choice(enumeration, user));
    }
    return Optional.of(use(name, number));
  }

  private Expr choice(OperandEnum enumeration, Scope user) {
    List<Expr> entries = new ArrayList<>(List.of(Expr.atom("%value", Type.NUMBER)));
    for (OperandEnum.Case each : enumeration.cases()) {
      Definition record = each.record();
      boolean isAlways = predication.filter(it -> it.getDef("Always").equals(record)).isPresent();
      Expr value =
          ofCase(record, user)
              .or(() -> Optional.of(Expr.number(1, Type.BIT)).filter(it -> isAlways))
              .orElseThrow(
                  () ->
                      user.error(
                          record.name(),
                          "'%s' has no meaning, as the other cases of '%s' have"
                              .formatted(record.name(), enumeration.name())));
      if (entries.size() > 1 && !value.type().equals(entries.get(2).type())) {
        throw user.typeError(
            record.name(), "the cases of '" + enumeration.name() + "' mean values of two types");
      }
      entries.add(Expr.word(Long.toString(each.value())));
      entries.add(value);
    }
    return Expr.of("choose", entries.get(2).type(), entries);
  }

  private Expr use(String name, Expr... argument) {
    List<Expr> operands = new ArrayList<>(List.of(Expr.word(name)));
    operands.addAll(List.of(argument));
    return Expr.of("means", requireNonNull(translated.get(name)).type(), operands);
  }
}
