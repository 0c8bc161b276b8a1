package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that the registers in a pattern's result have the parts that it names. */
final class SubRegisterCheck {
  private final RecordNames names;
  private final RegisterModel registers;
  private final ResultBuilder.Target target;
  private final Map<String, RegisterModel.Register> byName = new HashMap<>();

  SubRegisterCheck(RecordNames names, RegisterModel registers, ResultBuilder.Target target) {
    this.names = names;
    this.registers = registers;
    this.target = target;
    registers.registers().forEach(each -> byName.put(each.name(), each));
  }

  /** The result must be well formed, and its types solved. */
  void check(Tree source, Tree result, TypeInference types, Site site) {
    for (Tree tree : result.all()) {
      for (Tree operand : tree.operands()) {
        if (tree.kind() != Tree.Kind.STANDARD || operand.kind() != Tree.Kind.INDEX) {
          continue;
        }
        // Each operator that takes an index has the whole register, or its class, first.
        Tree whole = tree.operands().get(0);
        String index = names.of(operand.operator());
        List<RegisterClass> classes = classesOf(whole, source, types);
        if (!classes.isEmpty()
            && classes.stream()
                .flatMap(each -> each.members().stream())
                .allMatch(member -> part(member, index, 0).isEmpty())) {
          throw site.error(
              operand,
              "sub-registers",
              "no register of %s has the part %s"
                  .formatted(
                      classes.stream()
                          .map(each -> "'" + each.name() + "'")
                          .collect(joining(" or ")),
                      operand.label()));
        }
      }
    }
  }

  /** The class that is stated for a value, or else all that hold one of its types. */
  private List<RegisterClass> classesOf(Tree value, Tree source, TypeInference types) {
    List<Definition> stated = new ArrayList<>(value.bounds());
    if (value.kind() == Tree.Kind.INSTRUCTION) {
      stated.add(
          requireNonNull(target.instructions().get(value.operator()))
              .operands()
              .flat()
              .get(0)
              .type());
    } else if (value.kind() == Tree.Kind.STANDARD) {
      value.operands().stream()
          .filter(each -> each.names().isEmpty())
          .forEach(each -> stated.addAll(each.bounds()));
    } else {
      source.all().stream()
          .filter(each -> !Collections.disjoint(each.names(), value.names()))
          .forEach(each -> stated.addAll(each.bounds()));
    }
    List<RegisterClass> classes =
        stated.stream()
            .filter(each -> each.isSubclassOf("RegisterClass"))
            .distinct()
            .map(each -> requireNonNull(target.classes().get(names.of(each))))
            .toList();
    return classes.isEmpty()
        ? registers.classes().stream()
            .filter(each -> !Collections.disjoint(each.types(), types.of(value).types()))
            .toList()
        : classes;
  }

  /**
   * The sub-register at an index, which may be composed of two indices or lie inside another part.
   * The limit on the depth stops a cycle in a faulty description.
   */
  private Optional<String> part(String register, String index, int depth) {
    RegisterModel.Register whole = byName.get(register);
    if (whole == null || depth > registers.subRegisterIndices().size()) {
      return Optional.empty();
    }
    return whole.subRegisters().stream()
        .filter(each -> each.index().equals(index))
        .map(RegisterModel.SubRegister::register)
        .findFirst()
        .or(
            () ->
                registers.indices().stream()
                    .filter(each -> each.name().equals(index) && !each.composedOf().isEmpty())
                    .flatMap(
                        each ->
                            part(register, each.composedOf().get(0), depth + 1)
                                .flatMap(outer -> part(outer, each.composedOf().get(1), depth + 1))
                                .stream())
                    .findFirst())
        .or(
            () ->
                whole.subRegisters().stream()
                    .flatMap(each -> part(each.register(), index, depth + 1).stream())
                    .findFirst());
  }
}
