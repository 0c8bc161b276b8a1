package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.backend.BackEndModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the generator made, and where in the description it came from. Immutable. */
public final class GeneratedClasses {
  /** The tag of the note that an extension cannot build on the stock classes. */
  public static final String WHOLE_COPY = "whole-copy";

  /**
   * What drives a description.
   *
   * @param factory the binary name of a class
   * @param isSecondCopy whether this is the back end's own description, outside its usual package
   */
  public record BackEnd(String factory, Span place, boolean isSecondCopy) {}

  /** A class of the back end that an extension's classes need, and how to do without it. */
  private record Stock(String className, Supplier<GeneratedClasses> standalone) {}

  private final String packageName;
  private final SortedMap<String, String> classes;
  private final List<Diagnostic> diagnostics;
  private final @Nullable Provenance provenance;
  private final @Nullable Stock stock;

  GeneratedClasses(
      String packageName,
      SortedMap<String, String> classes,
      List<Diagnostic> diagnostics,
      @Nullable Provenance provenance) {
    this(packageName, classes, diagnostics, provenance, null);
  }

  private GeneratedClasses(
      String packageName,
      SortedMap<String, String> classes,
      List<Diagnostic> diagnostics,
      @Nullable Provenance provenance,
      @Nullable Stock stock) {
    this.stock = stock;
    this.packageName = packageName;
    this.classes = Collections.unmodifiableSortedMap(new TreeMap<>(classes));
    this.diagnostics = List.copyOf(diagnostics);
    this.provenance = provenance;
  }

  static GeneratedClasses none(String packageName, List<Diagnostic> diagnostics) {
    return new GeneratedClasses(packageName, new TreeMap<>(), diagnostics, null);
  }

  /** This with more classes and diagnostics. After an error there are no classes. */
  GeneratedClasses with(SortedMap<String, String> moreClasses, List<Diagnostic> moreDiagnostics) {
    List<Diagnostic> all = new ArrayList<>(diagnostics);
    all.addAll(moreDiagnostics);
    if (all.stream().anyMatch(Diagnostic::isError)) {
      return none(packageName, all);
    }
    SortedMap<String, String> both = new TreeMap<>(classes);
    both.putAll(moreClasses);
    return new GeneratedClasses(packageName, both, all, provenance, stock);
  }

  GeneratedClasses buildingOn(String stockClass, Supplier<GeneratedClasses> standalone) {
    return new GeneratedClasses(
        packageName, classes, diagnostics, provenance, new Stock(stockClass, standalone));
  }

  /** For an extension that builds on a back end's jar, the binary name of a class in that jar. */
  public Optional<String> stockClass() {
    return Optional.ofNullable(stock).map(Stock::className);
  }

  /** The same target in classes that need only the runtime. */
  public GeneratedClasses standalone() {
    return stock == null ? this : stock.standalone().get();
  }

  /** The package of every class. */
  public String packageName() {
    return packageName;
  }

  /** What the names of the classes start with; empty after an error. */
  public String targetName() {
    return provenance == null ? "" : provenance.targetName();
  }

  /** The source text of each top-level class, by simple name; none after an error. */
  public SortedMap<String, String> classes() {
    return classes;
  }

  /** Errors and warnings about the target, in the order found. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The simple name of the class that registers the target, unless hooks are missing. */
  public Optional<String> provider() {
    return Optional.of(targetName() + "Provider").filter(name -> classes.containsKey(name));
  }

  /** The hand-written back end that drives the description, if there is one. */
  public Optional<BackEnd> backEnd() {
    return Optional.ofNullable(provenance)
        .flatMap(it -> it.target().backEnd())
        .map(it -> new BackEnd(it.factory(), it.place(), isSecondCopy(it)));
  }

  private boolean isSecondCopy(BackEndModel backEnd) {
    return backEnd.extension().isEmpty()
        && backEnd.stock().filter(it -> !it.packageName().equals(packageName)).isPresent();
  }

  /** Whether any diagnostic is an error. */
  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }

  /** The methods that the description leaves to Java, each with a place that asks for it. */
  public SortedMap<String, Span> hooks() {
    return provenance == null ? Collections.emptyNavigableMap() : provenance.hooks();
  }

  /** The offsets in a class's text at which it copies code from the description, in order. */
  public List<Integer> codeOffsets(String className) {
    String text = classes.get(className);
    return text == null || provenance == null ? List.of() : provenance.codeOffsets(className, text);
  }

  /**
   * Where the description has the code that a class copies. A position that is in no copy counts as
   * the nearest one's, since a compiler blames some mistakes on the code around them.
   *
   * @param className a key of {@link #classes}
   * @param offset in characters, from the start of that class's text
   * @return empty if no code is copied up to the end of that line
   */
  public Optional<CodeOrigin> origin(String className, int offset) {
    String text = classes.get(className);
    return text == null || provenance == null || offset < 0
        ? Optional.empty()
        : provenance.origin(className, text, Math.min(offset, text.length()));
  }
}
