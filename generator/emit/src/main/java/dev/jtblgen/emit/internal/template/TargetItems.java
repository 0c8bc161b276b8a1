package dev.jtblgen.emit.internal.template;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.emit.internal.facts.Aliases.Alias;
import dev.jtblgen.emit.internal.facts.ProcessorFacts;
import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.emit.internal.facts.TargetFacts.Selection;
import dev.jtblgen.emit.internal.facts.Tristate;
import dev.jtblgen.emit.internal.tables.TargetFields;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.behaviour.BehaviourModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.BitLayout;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.register.RegisterModel.Register;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import dev.jtblgen.model.internal.register.RegisterModel.SubRegister;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Feature;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The checked target, as templates see it. Every member is in docs/templates.md. */
final class TargetItems {
  private record Placed(Operand operand, boolean isOutput) {}

  private final TargetFacts facts;
  private final RecordItems records;
  private final Map<String, String> syntax = new HashMap<>();
  private final ItemKind<TargetFacts> target =
      new ItemKind<>("the target", it -> it.model().name());
  private final ItemKind<Feature> feature = new ItemKind<>("a feature", Feature::name);
  private final ItemKind<ProcessorFacts> processor =
      new ItemKind<>("a processor", ProcessorFacts::name);
  private final ItemKind<Register> register = new ItemKind<>("a register", Register::name);
  private final ItemKind<SubRegister> part =
      new ItemKind<>("a sub-register", SubRegister::register);
  private final ItemKind<RegisterClass> registerClass =
      new ItemKind<>("a register class", RegisterClass::name);
  private final ItemKind<Instruction> instruction =
      new ItemKind<>("an instruction", Instruction::name);
  private final ItemKind<Placed> operand = new ItemKind<>("an operand", it -> it.operand().name());
  private final ItemKind<Alias> alias = new ItemKind<>("an alias", Alias::asmString);
  private final ItemKind<Definition> predicate = new ItemKind<>("a predicate", this::nameOf);
  private final ItemKind<Selection> pattern = new ItemKind<>("a pattern", Selection::source);

  private TargetItems(TargetFacts facts, RecordItems records) {
    this.facts = facts;
    this.records = records;
    facts
        .model()
        .writers()
        .get(0)
        .instructions()
        .forEach(each -> syntax.put(each.opcode(), text(each)));
    declareSubtarget();
    declareRegisters();
    declareInstructions();
    target
        .with("name", it -> it.model().name())
        .with("features", it -> feature.all(it.subtarget().features()))
        .with("processors", it -> processor.all(it.processors()))
        .with("registers", it -> register.all(it.registers().registers()))
        .with("registerClasses", it -> registerClass.all(it.registers().classes()))
        .with("instructions", it -> instruction.all(it.instructions()))
        .with("patterns", it -> pattern.all(it.patterns()));
  }

  static Item of(TargetFacts facts, RecordItems records) {
    return new TargetItems(facts, records).target.of(facts);
  }

  private void declareSubtarget() {
    feature
        .with("name", Feature::name)
        .with("key", Feature::key)
        .with("description", Feature::description)
        .with("implies", it -> features(it.implies()))
        .with("record", it -> record("SubtargetFeature", it.name()));
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    facts.subtarget().attributes().stream()
        .filter(each -> each.index().isEmpty())
        .forEach(each -> attributes.put(each.accessor(), each));
    processor
        .with("name", ProcessorFacts::name)
        .with("features", it -> features(it.features()))
        .with(
            "attributes",
            it ->
                Item.table(
                    "the attributes",
                    attributes::keySet,
                    name ->
                        Optional.ofNullable(attributes.get(name)).flatMap(it::value).orElse(null)))
        .with("record", it -> record("Processor", it.name()));
    predicate
        .with("name", this::nameOf)
        .with("condition", it -> it.findString("CondString").orElse("").strip())
        .with("record", records.record::of);
  }

  private void declareRegisters() {
    register
        .with("name", Register::name)
        .with("assemblyName", Register::assemblyName)
        .with("encoding", Register::encoding)
        .with("subRegisters", it -> part.all(it.subRegisters()))
        .with("aliases", Register::aliases)
        .with("record", it -> records.record.of(it.record()));
    part.with("index", SubRegister::index).with("register", SubRegister::register);
    Map<String, Register> byName = new HashMap<>();
    facts.registers().registers().forEach(each -> byName.put(each.name(), each));
    registerClass
        .with("name", RegisterClass::name)
        .with("types", RegisterClass::types)
        .with("size", RegisterClass::size)
        .with("alignment", RegisterClass::alignment)
        .with("isAllocatable", RegisterClass::isAllocatable)
        .with(
            "members",
            it ->
                register.all(
                    it.members().stream().map(name -> requireNonNull(byName.get(name))).toList()))
        .with("record", it -> records.record.of(it.record()));
  }

  private void declareInstructions() {
    TargetFields fields = new TargetFields(facts.model().instructions().orElseThrow());
    alias
        .with("asmString", Alias::asmString)
        .with("result", Alias::result)
        .with("predicates", it -> predicate.all(facts.predicatesOf(it.record())))
        .with("record", it -> records.record.of(it.record()));
    instruction
        .with("name", Instruction::name)
        .with("asmString", Instruction::assembly)
        .with("syntax", it -> syntax.get(it.name()))
        .with("mnemonic", it -> syntax.getOrDefault(it.name(), "").strip().split("[\\s$]", 2)[0])
        .with("operands", it -> operands(it, 0, it.operands().flat().size()))
        .with("outputs", it -> operands(it, 0, it.operands().outputCount()))
        .with(
            "inputs", it -> operands(it, it.operands().outputCount(), it.operands().flat().size()))
        .with("uses", Instruction::uses)
        .with("defs", Instruction::defs)
        .with("flags", Instruction::flags)
        .with("targetFlags", it -> fields.of(it).words())
        .with("description", it -> it.record().comment())
        .with("aliases", it -> alias.all(facts.aliases(it)))
        .with("intrinsics", facts::intrinsics)
        .with("size", Instruction::size)
        .with("encoding", it -> BitLayout.of(it.record()).map(records.bits::of).orElse(null))
        .with("predicates", it -> predicate.all(facts.predicatesOf(it.record())))
        .with("processors", it -> processors(it, Tristate.YES))
        .with("undecidedProcessors", it -> processors(it, Tristate.UNKNOWN))
        .with("patterns", it -> pattern.all(facts.patterns(it)))
        .with(
            "behaviour", it -> facts.behaviour(it).flatMap(BehaviourModel.Row::steps).orElse(null))
        .with("cycles", it -> facts.behaviour(it).map(BehaviourModel.Row::cycles).orElse(null))
        .with(
            "cyclesIfTaken",
            it -> facts.behaviour(it).map(BehaviourModel.Row::cyclesIfTaken).orElse(null))
        .with("record", it -> records.record.of(it.record()));
    operand
        .with("name", it -> it.operand().name())
        .with("type", it -> nameOf(it.operand().type()))
        .with(
            "kind",
            it -> it.operand().kind() instanceof Operand.Kind.Immediate ? "immediate" : "register")
        .with(
            "registerClass",
            it ->
                it.operand().kind() instanceof Operand.Kind.InClass in ? in.registerClass() : null)
        .with("isOutput", Placed::isOutput)
        .with("isEarlyClobber", it -> it.operand().isEarlyClobber())
        .with("tiedTo", it -> it.operand().tiedTo().orElse(null))
        .with("least", it -> it.operand().range().map(Operand.Range::least).orElse(null))
        .with("most", it -> it.operand().range().map(Operand.Range::most).orElse(null))
        .with("multipleOf", it -> it.operand().range().map(Operand.Range::multipleOf).orElse(null))
        .with("record", it -> records.record.of(it.operand().type()));
    pattern
        .with("source", Selection::source)
        .with("result", Selection::result)
        .with("instructions", Selection::instructions)
        .with("predicates", it -> predicate.all(facts.predicatesOf(it.record())))
        .with("record", it -> records.record.of(it.record()));
  }

  private String nameOf(Definition record) {
    return facts.names().of(record);
  }

  private Item record(String className, String name) {
    return records.record.of(facts.record(className, name));
  }

  private List<Item> features(Collection<String> names) {
    return feature.all(names.stream().map(facts::feature).toList());
  }

  private List<Item> operands(Instruction owner, int from, int to) {
    OperandList all = owner.operands();
    return operand.all(
        IntStream.range(from, to)
            .mapToObj(index -> new Placed(all.flat().get(index), index < all.outputCount()))
            .toList());
  }

  private List<Item> processors(Instruction subject, Tristate wanted) {
    List<Tristate> answers = facts.availability(subject.record());
    return processor.all(
        IntStream.range(0, answers.size())
            .filter(index -> answers.get(index) == wanted)
            .mapToObj(facts.processors()::get)
            .toList());
  }

  /** Braces are kept only where the name would run into what follows. */
  private static String text(AsmWriterModel.Syntax syntax) {
    String rest = "";
    for (int index = syntax.pieces().size() - 1; index >= 0; index--) {
      AsmWriterModel.Piece piece = syntax.pieces().get(index);
      if (piece instanceof AsmWriterModel.Piece.Text literal) {
        rest = literal.text() + rest;
      } else if (piece instanceof AsmWriterModel.Piece.Operand named) {
        String name =
            named instanceof AsmWriterModel.Piece.Hooked hooked && !hooked.modifier().isEmpty()
                ? named.name() + ":" + hooked.modifier()
                : named.name();
        boolean needsBraces =
            name.contains(":")
                || name.contains(".")
                || (!rest.isEmpty()
                    && (Character.isLetterOrDigit(rest.charAt(0)) || rest.charAt(0) == '_'));
        rest = (needsBraces ? "${" + name + "}" : "$" + name) + rest;
      }
    }
    return rest;
  }
}
