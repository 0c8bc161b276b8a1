package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.assembly.AssemblyModel.Entry;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.AliasReader;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads the other ways to write an instruction: aliases, mnemonic aliases and compressions. */
final class Aliases {
  private final Description description;
  private final AliasReader reader;
  private final Styles styles;
  private final Requirements requirements;
  private final UnsupportedRecords leftOut;
  private final Optional<AssemblyChecks> checks;
  private final Variants variants;

  Aliases(
      Description description,
      AliasReader reader,
      Styles styles,
      Requirements requirements,
      UnsupportedRecords leftOut,
      Optional<AssemblyChecks> checks,
      Variants variants) {
    this.description = description;
    this.reader = reader;
    this.styles = styles;
    this.requirements = requirements;
    this.leftOut = leftOut;
    this.checks = checks;
    this.variants = variants;
  }

  /** Whether {@code CompressPat} is the library's class, and not one of the description's own. */
  static boolean hasCompression(Description description) {
    return !description.library().hasExtensions()
        || description.records().findClass("_Compression").isPresent();
  }

  /** The aliases, in the order in which they win ties. */
  List<AssemblyModel.Alias> aliases(Definition target, AsmWriterModel writer) {
    List<PrintedAliases.Alias> all =
        readAll("InstAlias", "alias", record -> readAlias(record, writer.variant()));
    if (description.library().followsTblgen()) {
      return asTblgenPrints(all, new PrintedAliases(target, writer));
    }
    return all.stream()
        .map(it -> alias(it, requirements.of(it.rule().record())))
        .sorted(
            Comparator.comparing(Entry::syntax)
                .thenComparing(
                    it ->
                        it.instruction()
                            .record()
                            .getDag("ResultInst")
                            .toString()
                            .replaceAll("anonymous_\\d+", ""))
                .thenComparing(it -> it.predicates().toString()))
        .map(
            it ->
                new AssemblyModel.Alias(it, it.instruction().record().getInt("EmitPriority"), true))
        .toList();
  }

  private List<AssemblyModel.Alias> asTblgenPrints(
      List<PrintedAliases.Alias> all, PrintedAliases rules) {
    all.sort(Comparator.comparing(it -> it.rule().steps().get(0).opcode()));
    Set<Definition> printed = rules.among(all);
    List<AssemblyModel.Alias> aliases = new ArrayList<>();
    for (PrintedAliases.Alias each : all) {
      Definition record = each.rule().record();
      long priority = printed.contains(record) ? record.getInt("EmitPriority") : 0;
      List<String> toRead = requirements.of(record);
      List<String> toPrint = rules.testsFeatures() ? toRead : List.of();
      boolean isOneEntry = variants.has(record) && toPrint.equals(toRead);
      if (variants.has(record)) {
        aliases.add(new AssemblyModel.Alias(alias(each, toRead), isOneEntry ? priority : 0, true));
      }
      if (priority > 0 && !isOneEntry) {
        aliases.add(new AssemblyModel.Alias(alias(each, toPrint), priority, false));
      }
    }
    return aliases;
  }

  private PrintedAliases.Alias readAlias(Definition record, long variant) {
    Instruction rule = reader.read(record);
    AsmWriterModel.Syntax syntax = reader.syntax(rule, variant);
    checks.ifPresent(it -> it.alias(rule));
    return new PrintedAliases.Alias(rule, syntax);
  }

  private Entry alias(PrintedAliases.Alias parsed, List<String> predicates) {
    Styles.Uses uses = styles.new Uses(parsed.rule());
    String text = uses.written(parsed.syntax());
    if (description.library().followsTblgen()) {
      // LLVM prints a tab after the mnemonic of an alias, whatever blank the description has.
      text = text.replaceFirst("^([^\\s$]*)[ \t]", "$1\t");
    }
    return entry(parsed.rule(), text, predicates, uses);
  }

  /** The compressions. Of those that fit an instruction, the first in the source wins. */
  List<Entry> compressions() {
    if (!hasCompression(description)) {
      return List.of();
    }
    List<Entry> all = readAll("CompressPat", "CompressPat", this::compression);
    if (!all.isEmpty()) {
      checks.ifPresent(AssemblyChecks::fixedDistances);
    }
    return List.copyOf(all);
  }

  private Entry compression(Definition record) {
    Instruction rule = reader.readCompression(record);
    checks.ifPresent(it -> it.compression(rule));
    Styles.Uses uses = styles.new Uses(rule);
    rule.operands().groups().forEach(uses::tested);
    return entry(rule, "", requirements.of(record), uses);
  }

  /**
   * Reads the mnemonic aliases. {@code entries} are the instructions and aliases that they may
   * name.
   */
  List<AssemblyModel.MnemonicAlias> mnemonicAliases(List<Entry> entries) {
    List<AssemblyModel.MnemonicAlias> all =
        readAll(
            "MnemonicAlias",
            "alias",
            record -> {
              checks.ifPresent(it -> it.mnemonicAlias(record, entries));
              return new AssemblyModel.MnemonicAlias(
                  record.getString("FromMnemonic"),
                  record.getString("ToMnemonic"),
                  requirements.of(record));
            });
    boolean keepsOrder = description.library().followsTblgen();
    all.sort(
        Comparator.comparing(
            it -> keepsOrder ? it.from() : it.from() + " " + it.to() + it.predicates()));
    return List.copyOf(all);
  }

  private <T> List<T> readAll(String className, String what, Function<Definition, T> readOne) {
    List<T> results = new ArrayList<>();
    List<Definition> records = new ArrayList<>(description.records().derivedFrom(className));
    records.sort(Definition.DEFINITION_ORDER);
    for (Definition record : records) {
      try {
        if (variants.has(record) || mayBePrinted(record)) {
          results.add(readOne.apply(record));
        }
      } catch (DiagnosticException fault) {
        if (description.library().isStrict()) {
          description.report(fault.diagnostic());
          continue;
        }
        String name =
            record
                .findString("AsmString")
                .map(it -> "'" + it.strip().split("\\s", 2)[0] + "'")
                .orElse(record.name());
        leftOut.add(what, name, "the operands do not match those of the instruction");
      }
    }
    return results;
  }

  /** A writer prints the aliases of any variant. */
  private static boolean mayBePrinted(Definition record) {
    return record.isSubclassOf("InstAlias") && record.getInt("EmitPriority") > 0;
  }

  private static Entry entry(
      Instruction owner, String text, List<String> predicates, Styles.Uses uses) {
    return new Entry(
        owner, text, "", predicates, uses.byOperand, new TreeMap<>(), AssemblyModel.Presets.NONE);
  }
}
