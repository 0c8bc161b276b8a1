package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.search.SearchEmitter;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchReader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Generates the Java for a target. The result depends on nothing but the arguments. */
public final class Generator {
  /** Classes in this package are laid out to be compiled again after an edit, not to be read. */
  public static final String LOADED_PACKAGE = TargetTypes.LOADED_PACKAGE;

  private Generator() {}

  /**
   * Runs some of the emitters, or every one that applies if none is named.
   *
   * @param packageName a Java package, or empty for the unnamed one
   */
  public static GeneratedClasses generate(
      RecordSet records, String packageName, Set<Emitter> named) {
    if (!packageName.isEmpty() && !Identifiers.isPackage(packageName)) {
      return failure(
          packageName, Diagnostic.error("package", "'" + packageName + "' is not a Java package"));
    }
    SourceFile root = records.rootFile();
    Span start = new Span(root, root.textStart(), root.textStart());
    return DeepStack.call(
        () -> withTables(records, start, packageName, named),
        () ->
            failure(
                packageName, Diagnostic.error("limit", start, "the description nests too deeply")));
  }

  /** Searchable tables are read apart from the target, since a description may have only them. */
  private static GeneratedClasses withTables(
      RecordSet records, Span start, String packageName, Set<Emitter> named) {
    if (!named.isEmpty() && !named.contains(Emitter.SEARCHABLE_TABLES)) {
      return generate(records, start, packageName, named);
    }
    boolean isAlone = named.size() == 1;
    Supplier<SearchReader.Outcome> reading = DeepStack.start(() -> SearchReader.read(records));
    Optional<GeneratedClasses> target =
        isAlone || records.derivedFrom("Target").isEmpty()
            ? Optional.empty()
            : Optional.of(generate(records, start, packageName, named));
    SearchReader.Outcome tables = reading.get();
    boolean isSound = tables.diagnostics().stream().noneMatch(Diagnostic::isError);
    boolean hasNone = isSound && tables.model().isEmpty();
    if (isAlone && hasNone) {
      return failure(
          packageName,
          Diagnostic.error(
              "no-tables",
              start,
              "the description has no GenericTable, GenericEnum, SearchableTable or InstrMapping"));
    }
    GeneratedClasses rest =
        isAlone || (named.isEmpty() && !hasNone && tables.model().target().isEmpty())
            ? GeneratedClasses.none(packageName, List.of())
            : target.orElseGet(() -> generate(records, start, packageName, named));
    SortedMap<String, String> classes =
        isSound && !rest.hasErrors()
            ? SourceText.of(
                SearchEmitter.emit(tables.model(), packageName), packageName, start.file())
            : new TreeMap<>();
    // Searchable tables name opcodes and features, and need one class that has them all.
    return (classes.isEmpty() ? rest : rest.standalone()).with(classes, tables.diagnostics());
  }

  private static GeneratedClasses generate(
      RecordSet records, Span start, String packageName, Set<Emitter> named) {
    Set<Emitter> emitters = named.isEmpty() ? EnumSet.allOf(Emitter.class) : named;
    Supplier<Optional<TargetModel>> base =
        named.isEmpty() ? BundledTargets.startReadingBase(records) : Optional::empty;
    TargetReader.Outcome outcome =
        TargetReader.read(
            records, start, emitters.stream().map(Emitter::part).collect(Collectors.toSet()));
    if (outcome.target().isEmpty()) {
      return GeneratedClasses.none(packageName, outcome.diagnostics());
    }
    TargetModel target = outcome.target().get();
    if (!target.codeIsJava() && named.stream().anyMatch(Emitter::needsJavaCode)) {
      return failure(
          packageName,
          Diagnostic.error(
              "code-is-not-java",
              start,
              "the selector and the calling conventions need jtblgen's Target.td; under LLVM's,"
                  + " their code is C++"));
    }
    if (named.contains(Emitter.ASSEMBLY) && target.assembly().isEmpty()) {
      return failure(
          packageName, Diagnostic.error("no-encodings", start, "no instruction has Inst bits"));
    }
    List<Diagnostic> diagnostics =
        new ArrayList<>(
            emitters.contains(Emitter.ASSEMBLY) ? outcome.diagnostics() : outcome.problems());
    if (named.isEmpty() && !target.codeIsJava()) {
      diagnostics.add(
          Description.leftOut("the selector and the calling conventions", "their code is C++"));
    }
    Layout layout = new Layout(records, target, packageName, diagnostics);
    return named.isEmpty() ? layout.smallest(base) : layout.whole(emitters);
  }

  private static GeneratedClasses failure(String packageName, Diagnostic error) {
    return GeneratedClasses.none(packageName, List.of(error));
  }
}
