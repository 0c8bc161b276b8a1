package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.ContentHash;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.ImpliedPredicates;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.common.Layers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads and checks the patterns of instructions, {@code Pat} records and {@code Expansion}s. */
public final class SelectionReader {
  private final Description description;
  private final RecordNames names;
  private final ValueTypes valueTypes;
  private final ResultBuilder.Target target;
  private final SubRegisterCheck subRegisters;
  private final FixedOperands fixedOperands;
  private final Layers layers;
  private final ShadowedPatterns shadows = new ShadowedPatterns();
  private final SortedMap<String, String> predicates = new TreeMap<>();

  /** For a caller that reads one record at a time, to know which rules each record gives. */
  public SelectionReader(
      Description description, RegisterModel registers, InstructionModel instructions) {
    this.description = description;
    this.names = description.names();
    this.layers = new Layers(description.records());
    this.valueTypes = new ValueTypes(description.records());
    this.target = new ResultBuilder.Target(new LinkedHashMap<>(), new HashMap<>(), new HashMap<>());
    this.subRegisters = new SubRegisterCheck(names, registers, target);
    for (Instruction each : instructions.instructions()) {
      target.instructions().put(each.record(), each);
      target.instructionsByName().put(each.name(), each);
    }
    registers.classes().forEach(each -> target.classes().put(each.name(), each));
    this.fixedOperands = new FixedOperands(description, target);
  }

  /** {@code omitsStandard} is as in {@link SelectionModel}. */
  public static SelectionModel read(
      Description description,
      RegisterModel registers,
      InstructionModel instructions,
      boolean omitsStandard) {
    SelectionReader reader = new SelectionReader(description, registers, instructions);
    RecordSet records = description.records();
    List<List<Rule<Result>>> patterns =
        new ArrayList<>(
            description.readEach(
                List.copyOf(reader.target.instructions().keySet()), reader::ofInstruction));
    patterns.addAll(description.readEach(records.derivedFrom("Pattern"), reader::ofPattern));
    reader.shadows.warnings().forEach(description::report);
    List<Definition> expansions = new ArrayList<>(records.derivedFrom("Expansion"));
    expansions.removeIf(each -> omitsStandard && reader.layers.of(each) == Layer.STANDARD);
    return new SelectionModel(
        inNameOrder(patterns),
        inNameOrder(description.readEach(expansions, reader::ofExpansion)),
        Collections.unmodifiableSortedMap(reader.predicates),
        omitsStandard);
  }

  private static <T> List<Rule<T>> inNameOrder(List<List<Rule<T>>> groups) {
    return RuleNames.inNameOrder(groups.stream().flatMap(List::stream).toList());
  }

  public List<Rule<Result>> ofInstruction(Definition record) {
    Site site = new Site(record, "Pattern");
    List<Value> written = new ArrayList<>(record.findList("Pattern").orElse(List.of()));
    written.removeIf(
        it -> it instanceof Value.Dag dag && dag.operator().toString().equals("implicit"));
    if (written.isEmpty()) {
      return List.of();
    }
    if (written.size() > 1 || !(written.get(0) instanceof Value.Dag pattern)) {
      throw site.error("pattern", "an instruction's Pattern is one dag; use Pat for more");
    }
    Instruction instruction = requireNonNull(target.instructions().get(record));
    boolean isSet = pattern.operator().toString().equals("set");
    int outputs = isSet ? pattern.arguments().size() - 1 : 0;
    if (isSet && outputs < 1) {
      throw site.error("operand-count", "'set' takes an output and the tree that computes it");
    }
    Value.Argument root = isSet ? pattern.arguments().get(outputs) : unnamed(pattern);
    List<Rule<Result>> rules = new ArrayList<>();
    for (Tree parsed : sources(root, site)) {
      Tree source = parsed;
      for (int output = 0; output < outputs; output++) {
        source = assignedTo(pattern.arguments().get(output), output, source, instruction);
      }
      int results = TypeInference.resultCount(source);
      if (outputs != results) {
        String fault =
            results == 0 ? " has no value to set" : " gives " + results + " to set, not " + outputs;
        throw site.error("pattern", source.label() + (isSet ? fault : " needs a (set ...)"));
      }
      Rule<Result> rule =
          pattern(
              source,
              implicitResult(instruction, source, site),
              site,
              site,
              PatternText.of(pattern, names),
              "");
      rules.add(rules.isEmpty() ? rule.named(instruction.name(), instruction.name()) : rule);
    }
    return rules;
  }

  private Tree assignedTo(Value.Argument output, int index, Tree source, Instruction instruction) {
    Site site = new Site(instruction.record(), "Pattern");
    String name =
        output.name().orElseThrow(() -> site.error("pattern", "what is set needs a $name"));
    OperandList operands = instruction.operands();
    if (operands.require(name, site.record(), site.field()).first() != index
        || operands.outputCount() <= index) {
      throw site.error(
          "pattern",
          "$" + name + (index == 0 ? " is not the first output" : " is not the next output"));
    }
    if (index > 0) {
      return source;
    }
    Tree bounded = source;
    for (Tree written : TreeParser.source(output, site)) {
      for (Definition bound : written.bounds()) {
        bounded = bounded.withBound(bound);
      }
    }
    return bounded;
  }

  /** The instruction applied to the variables that have its inputs' names. */
  private static Tree implicitResult(Instruction instruction, Tree source, Site site) {
    Bindings bindings = new Bindings(source);
    OperandList operands = instruction.operands();
    bindings.names().stream()
        .filter(name -> source.all().stream().filter(it -> it.names().contains(name)).count() == 1)
        .forEach(name -> operands.require(name, site.record(), site.field()));
    List<Tree> inputs = new ArrayList<>();
    for (OperandList.Group group : operands.groups()) {
      if (group.isPart() || group.first() < operands.outputCount()) {
        continue;
      }
      if (!group.defaults().isEmpty() && !bindings.names().contains(group.name())) {
        group.defaults().forEach(value -> inputs.add(TreeParser.result(value.value(), site)));
      } else {
        Tree variable = Tree.of(Tree.Kind.ANYTHING, null, List.of()).withName(group.name());
        for (Definition fragment : bindings.fragmentsOf(group.name())) {
          variable = variable.withFragment(fragment);
        }
        inputs.add(variable);
      }
    }
    return Tree.of(Tree.Kind.INSTRUCTION, instruction.record(), inputs);
  }

  public List<Rule<Result>> ofPattern(Definition record) {
    Site site = new Site(record, "PatternToMatch");
    Site resultSite = new Site(record, "ResultInstrs");
    Value.Dag written = record.getDag(site.field());
    List<Value.Dag> results = record.getDags(resultSite.field());
    if (results.size() != 1) {
      throw resultSite.error("pattern", "a pattern has one result, which may nest instructions");
    }
    List<Rule<Result>> rules = new ArrayList<>();
    for (Tree source : sources(unnamed(written), site)) {
      rules.add(
          pattern(
              source,
              TreeParser.result(results.get(0), resultSite),
              site,
              resultSite,
              PatternText.of(written, names),
              PatternText.of(results.get(0), names)));
    }
    return rules;
  }

  private Rule<Result> pattern(
      Tree source, Tree result, Site site, Site resultSite, String sourceText, String targetText) {
    TypeInference types = new TypeInference(valueTypes, site);
    types.add(source);
    types.add(result);
    ResultBuilder results = new ResultBuilder(names, target, types, source, resultSite);
    Result.Emit emit = results.build(result);
    types.solve();
    subRegisters.check(source, result, types, resultSite);
    IncrementCheck.check(source, result, emit, target, site);
    ImmediateGuards guards =
        new ImmediateGuards(description, target.instructionsByName(), types, source, site);
    emit = guards.guard(emit);
    MatchBuilder matches = new MatchBuilder(description, types, guards.tests());
    Rule<Result> rule =
        rule(emit.opcode(), site, sourceText, targetText, matches, source, emit, results.cost());
    rule =
        rule.requiring(
            fixedOperands.of(emit, TypeInference.hasValue(source)), guards.narrowsBareConstant());
    IntrinsicRow.checkAlternatives(rule, source.all(), site);
    shadows.add(rule, site);
    return rule;
  }

  public List<Rule<Replacement>> ofExpansion(Definition record) {
    Site site = new Site(record, "PatternToMatch");
    Site resultSite = new Site(record, "Replacement");
    Value.Dag written = record.getDag(site.field());
    Value.Dag writtenResult = record.getDag(resultSite.field());
    List<Rule<Replacement>> rules = new ArrayList<>();
    for (Tree source : sources(unnamed(written), site)) {
      Tree result = TreeParser.result(writtenResult, resultSite);
      if (TypeInference.resultCount(source) > 1 || TypeInference.resultCount(result) > 1) {
        throw site.error("pattern", "an Expansion cannot use a node that has several results");
      }
      if (TypeInference.hasValue(source) != TypeInference.hasValue(result)) {
        throw resultSite.error("pattern-type", "only one side of the Expansion has a value");
      }
      TypeInference types = new TypeInference(valueTypes, site);
      types.add(source);
      types.add(result);
      types.unify(source, result, "the result");
      // Expansions see the graph before truth values are widened.
      result.all().stream()
          .filter(tree -> tree.isGeneric("SETCC"))
          .forEach(tree -> types.limit(tree, List.of("i1"), true, "a comparison"));
      types.solve();
      MatchBuilder matches = new MatchBuilder(description, types, Map.of());
      ReplacementBuilder replacements = new ReplacementBuilder(types, matches, source, resultSite);
      Replacement replacement = replacements.build(result);
      rules.add(
          rule(
              source.record() == null ? "Constant" : Identifiers.type(names.of(source.operator())),
              site,
              PatternText.of(written, names),
              PatternText.of(writtenResult, names),
              matches,
              source,
              replacement,
              replacements.cost()));
      for (Tree side : List.of(source, result)) {
        IntrinsicRow.checkAlternatives(rules.get(rules.size() - 1), side.all(), site);
      }
    }
    return rules;
  }

  private <T> Rule<T> rule(
      String stem,
      Site site,
      String sourceText,
      String targetText,
      MatchBuilder matches,
      Tree source,
      T result,
      int cost) {
    Match match = matches.build(source);
    SortedSet<String> required = new TreeSet<>();
    for (Definition predicate : ImpliedPredicates.of(site.record(), description.library())) {
      String condition = JavaCode.of(predicate, "CondString");
      if (!condition.isBlank()) {
        required.add(names.of(predicate));
        predicates.put(names.of(predicate), condition);
      }
    }
    return new Rule<>(
        RuleNames.of(stem, sourceText, match, List.copyOf(required)),
        stem + "_" + ContentHash.hex(sourceText + targetText + required + outline(match)),
        layers.of(site.record()),
        sourceText,
        targetText,
        List.copyOf(required),
        match,
        result,
        matches.complexity() + site.record().getInt("AddedComplexity"),
        cost,
        List.of(),
        false);
  }

  // A record's toString is not specified, and keys must be the same on every JDK.
  private static String outline(Match match) {
    return match.rootOperation()
        + match.names()
        + match.types()
        + match.predicates().stream().map(Code::body).toList()
        + match.operands().stream().map(SelectionReader::outline).toList();
  }

  private static List<Tree> sources(Value.Argument root, Site site) {
    List<Tree> sources = new ArrayList<>();
    for (Tree tree : TreeParser.source(root, site)) {
      if (tree.kind() != Tree.Kind.NODE && tree.kind() != Tree.Kind.INTEGER) {
        throw site.error("pattern", "the root of a pattern must be an operation or a constant");
      }
      sources.addAll(Commutation.forms(tree, site));
    }
    return sources;
  }

  private static Value.Argument unnamed(Value value) {
    return new Value.Argument(value, Optional.empty());
  }
}
