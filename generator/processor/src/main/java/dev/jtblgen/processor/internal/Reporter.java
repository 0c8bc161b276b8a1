package dev.jtblgen.processor.internal;

import dev.jtblgen.emit.internal.generator.WarningSummary;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.diagnostic.Severity;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;

/** Shows a description's diagnostics as javac's own, at the annotation. */
final class Reporter {
  static final String NO_WARN_OPTION = "jtblgen.nowarn";
  static final String WERROR_OPTION = "jtblgen.werror";
  static final String ALL_WARNINGS_OPTION = "jtblgen.allwarnings";

  private final Messager messager;
  private final TypeElement type;
  private final AnnotationMirror annotation;
  private final List<String> silenced;
  private final boolean warningsAreErrors;
  private final boolean listsAll;
  private final WarningSummary summary;
  private final Set<String> shown = new HashSet<>();
  private boolean hasFailed;

  Reporter(ProcessingEnvironment environment, TypeElement type, AnnotationMirror annotation) {
    this.messager = environment.getMessager();
    this.type = type;
    this.annotation = annotation;
    String tags = Objects.requireNonNullElse(environment.getOptions().get(NO_WARN_OPTION), "");
    this.silenced = List.of(tags.strip().split("\\s*,\\s*", -1));
    this.warningsAreErrors = isSet(environment, WERROR_OPTION);
    this.listsAll = isSet(environment, ALL_WARNINGS_OPTION);
    this.summary = new WarningSummary(Set.copyOf(silenced));
  }

  /** Whether a flag was given, alone or with any value but {@code false}. */
  static boolean isSet(ProcessingEnvironment environment, String option) {
    Map<String, String> options = environment.getOptions();
    return options.containsKey(option) && !"false".equals(options.get(option));
  }

  /** As {@link #report}, but leaves the warnings about a description for LLVM to {@link #sumUp}. */
  boolean reportOrCount(List<Diagnostic> diagnostics, RecordSet records) {
    boolean isListed = listsAll || diagnostics.stream().anyMatch(Diagnostic::isError);
    return report(isListed ? diagnostics : summary.fold(diagnostics, records));
  }

  /** Shows the one line for the warnings that were counted, and says whether it is an error. */
  boolean sumUp() {
    return report(summary.summary("-A" + ALL_WARNINGS_OPTION));
  }

  /** Shows diagnostics, and says whether any is an error. */
  boolean report(List<Diagnostic> diagnostics) {
    boolean failed = false;
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.severity() == Severity.WARNING && silenced.contains(diagnostic.tag())) {
        continue;
      }
      Kind kind =
          switch (diagnostic.severity()) {
            case ERROR -> Kind.ERROR;
            // Builds often pass -nowarn, which drops a warning of the plain kind.
            case WARNING -> warningsAreErrors ? Kind.ERROR : Kind.MANDATORY_WARNING;
            default -> Kind.NOTE;
          };
      String text = DiagnosticRenderer.PLAIN.render(diagnostic).stripTrailing();
      // A template that reads the target finds its warnings a second time.
      if (kind == Kind.NOTE || shown.add(text)) {
        messager.printMessage(kind, text, type, annotation);
      }
      failed |= kind == Kind.ERROR;
    }
    hasFailed |= failed;
    return failed;
  }

  /** Whether any error has been shown. */
  boolean hasFailed() {
    return hasFailed;
  }
}
