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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads an {@code InstAlias} as an instruction that has one step. */
public final class AliasReader {
  private final Description description;
  private final StepChecker checker;
  private final Map<Definition, Operand.Range> encoded;
  private final Map<Definition, OperandEnum> enumerations = new HashMap<>();

  public AliasReader(Description description, InstructionModel model, StepChecker checker) {
    this.description = description;
    this.checker = checker;
    this.encoded = model.encodedOperands();
    for (Definition record : description.records().derivedFrom("OperandEnum")) {
      String name = Identifiers.type(description.names().of(record));
      model.enumerations().stream()
          .filter(it -> it.name().equals(name))
          .forEach(it -> enumerations.put(record, it));
    }
  }

  public Instruction read(Definition record) {
    OperandReader own = new OperandReader(description.names(), enumerations, encoded, record);
    PseudoStep step = step(record, "ResultInst", own);
    String text = record.getString("AsmString");
    return instruction(record.isAnonymous() ? text : record.name(), record, text, own, step);
  }

  /** Reads a {@code CompressPat} as two steps: the long instruction, and then the short one. */
  public Instruction readCompression(Definition record) {
    OperandReader own = new OperandReader(description.names(), enumerations, encoded, record);
    // The short one goes first, since an operand keeps the type that it is first given.
    PseudoStep compressed = step(record, "Output", own);
    PseudoStep whole = step(record, "Input", own);
    if (!copies(whole).equals(copies(compressed))) {
      throw Description.error(record, "Input", "alias", "both sides must name each operand");
    }
    return instruction(record.name(), record, "", own, whole, compressed);
  }

  private static Set<PseudoStep.Source> copies(PseudoStep step) {
    return step.sources().stream()
        .filter(PseudoStep.Copied.class::isInstance)
        .collect(Collectors.toSet());
  }

  private static Instruction instruction(
      String name, Definition record, String text, OperandReader own, PseudoStep... steps) {
    return new Instruction(
        name, record, text, own.ofAlias(), List.of(), List.of(), List.of(), 0, 0, List.of(steps));
  }

  private PseudoStep step(Definition record, String field, OperandReader own) {
    Function<String, DiagnosticException> error =
        message -> Description.error(record, field, "alias", message);
    Value.Dag result = record.getDag(field);
    Instruction target = checker.target(result, error);
    List<Operand> places = target.operands().flat();
    int unnamed =
        places.size() - result.arguments().stream().mapToInt(AliasReader::partCount).sum();
    List<PseudoStep.Source> sources = new ArrayList<>();
    for (Value.Argument argument : result.arguments()) {
      unnamed -= addTied(sources, target, unnamed);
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
        sources.add(new PseudoStep.Copied(group.first() + part));
      }
    }
    addTied(sources, target, unnamed);
    return checker.check(target, sources, own.ofAlias().flat(), error);
  }

  private static int partCount(Value.Argument argument) {
    return argument.value() instanceof Value.Def def
        ? Math.max(
            1, def.definition().findDag("MIOperandInfo").map(it -> it.arguments().size()).orElse(1))
        : 1;
  }

  /** As in LLVM, a result may leave out inputs that are tied. Returns how many were added. */
  private static int addTied(List<PseudoStep.Source> sources, Instruction target, int most) {
    List<Operand> places = target.operands().flat();
    int added = 0;
    while (added < most
        && sources.size() < places.size()
        && places.get(sources.size()).tiedTo().isPresent()) {
      String output = places.get(sources.size()).tiedTo().orElseThrow();
      sources.add(sources.get(target.operands().find(output).orElseThrow().first()));
      added++;
    }
    return added;
  }

  /** How a writer would print an alias. */
  public AsmWriterModel.Syntax syntax(Instruction alias, long variant) {
    return new AsmStringParser(description, alias).parse(variant);
  }
}
