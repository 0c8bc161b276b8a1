package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads an {@code InstAlias} as an instruction that has one step. */
public final class AliasReader {
  private final Description description;
  private final StepChecker checker;
  private final Map<Definition, OperandEnum> enumerations = new HashMap<>();

  public AliasReader(Description description, InstructionModel model, StepChecker checker) {
    this.description = description;
    this.checker = checker;
    for (Definition record : description.records().derivedFrom("OperandEnum")) {
      String name = Identifiers.type(description.names().of(record));
      model.enumerations().stream()
          .filter(it -> it.name().equals(name))
          .forEach(it -> enumerations.put(record, it));
    }
  }

  public Instruction read(Definition record) {
    Function<String, DiagnosticException> error =
        message -> Description.error(record, "ResultInst", "alias", message);
    Value.Dag result = record.getDag("ResultInst");
    Instruction target = checker.target(result, error);
    List<Operand> places = target.operands().flat();
    int given = result.arguments().stream().mapToInt(AliasReader::partCount).sum();
    OperandReader own = new OperandReader(description.names(), enumerations, record);
    List<Step.Source> sources = new ArrayList<>();
    for (Value.Argument argument : result.arguments()) {
      addTied(sources, target, given < places.size());
      if (argument.name().isEmpty()) {
        sources.add(checker.fixed(argument.value(), error));
        continue;
      }
      Definition type =
          argument.value() instanceof Value.Def def
              ? def.definition()
              : places.isEmpty()
                  ? record
                  : places.get(Math.min(sources.size(), places.size() - 1)).type();
      OperandList.Group group = own.ofAlias(argument.name().get(), type);
      for (int part = 0; part < group.count(); part++) {
        sources.add(new Step.Copied(group.first() + part));
      }
    }
    addTied(sources, target, given < places.size());
    OperandList operands = own.ofAlias();
    return new Instruction(
        record.isAnonymous() ? record.getString("AsmString") : record.name(),
        record,
        record.getString("AsmString"),
        operands,
        List.of(),
        List.of(),
        List.of(),
        target.size(),
        0,
        List.of(checker.check(target, sources, operands.flat(), error)));
  }

  private static int partCount(Value.Argument argument) {
    return argument.value() instanceof Value.Def def
        ? Math.max(
            1, def.definition().findDag("MIOperandInfo").map(it -> it.arguments().size()).orElse(1))
        : 1;
  }

  /** As in LLVM, a result may leave out the inputs that are tied. */
  private static void addTied(List<Step.Source> sources, Instruction target, boolean areLeftOut) {
    List<Operand> places = target.operands().flat();
    while (areLeftOut
        && sources.size() < places.size()
        && places.get(sources.size()).tiedTo().isPresent()) {
      String output = places.get(sources.size()).tiedTo().orElseThrow();
      sources.add(sources.get(target.operands().find(output).orElseThrow().first()));
    }
  }

  /** How a writer would print an alias. */
  public AsmWriterModel.Syntax syntax(Instruction alias, long variant) {
    return new AsmStringParser(description, alias).parse(variant);
  }
}
