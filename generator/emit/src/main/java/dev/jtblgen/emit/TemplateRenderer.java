package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.template.DataModel;
import dev.jtblgen.emit.internal.template.Rendering;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Renders FreeMarker templates from a description. {@code docs/templates.md} describes what they
 * see. The target is checked once, when a template first asks for it. An instance is for one
 * thread.
 */
public final class TemplateRenderer {
  /** What a template made. Immutable. */
  public static final class Result {
    private final String text;
    private final List<Diagnostic> diagnostics;
    private final List<SourceFile> sources;

    private Result(String text, List<Diagnostic> diagnostics, List<SourceFile> sources) {
      this.text = text;
      this.diagnostics = List.copyOf(diagnostics);
      this.sources = List.copyOf(sources);
    }

    /** The output; empty after an error. */
    public String text() {
      return text;
    }

    /**
     * The diagnostics of the template. They include those of the target if this template was the
     * first to use the target, or if the target has errors.
     */
    public List<Diagnostic> diagnostics() {
      return diagnostics;
    }

    /** Every template file that was read, the first one first. */
    public List<SourceFile> sources() {
      return sources;
    }

    /** Whether any diagnostic is an error. */
    public boolean hasErrors() {
      return diagnostics.stream().anyMatch(Diagnostic::isError);
    }
  }

  private final RecordSet records;
  private DataModel model;

  /** A renderer of these records. */
  public TemplateRenderer(RecordSet records) {
    this.records = records;
    this.model = new DataModel(records);
  }

  /** Renders a template that includes and imports nothing. */
  public Result render(SourceFile template) {
    return render(template, name -> Optional.empty());
  }

  /**
   * Renders one template. Nothing is thrown for a mistake in it.
   *
   * @param includes finds what it includes and imports, by names relative to its own folder. No
   *     name is absolute or has {@code ..} in it.
   */
  public Result render(SourceFile template, IncludeResolver includes) {
    int reported = model.diagnostics().size();
    Rendering rendering = new Rendering(model, template, includes);
    String text = "";
    List<Diagnostic> mistakes = List.of();
    try {
      text = rendering.run();
    } catch (DiagnosticException mistake) {
      mistakes = List.of(mistake.diagnostic());
    }
    List<Diagnostic> found =
        new ArrayList<>(model.diagnostics().subList(reported, model.diagnostics().size()));
    // A template sees no target if the target has errors, so the template's own errors are then
    // dropped.
    if (found.stream().noneMatch(Diagnostic::isError)) {
      found.addAll(mistakes);
    }
    if (found.stream().anyMatch(Diagnostic::isError)) {
      // A template that could not be stopped may still be using the model.
      model = new DataModel(records);
      text = "";
    }
    return new Result(text, found, rendering.files());
  }
}
