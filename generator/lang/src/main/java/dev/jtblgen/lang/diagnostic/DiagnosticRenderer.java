package dev.jtblgen.lang.diagnostic;

import java.util.List;

/** The forms in which a diagnostic can be shown. */
public enum DiagnosticRenderer {
  /** {@code file:line:col: error: message [tag]}, the source line, a caret, and then the notes. */
  PLAIN,
  /** The plain form with ANSI colours. */
  COLOR,
  /** One JSON object on one line. */
  JSON;

  /** Returns whole lines, each ending in a line feed. */
  public String render(Diagnostic diagnostic) {
    return this == JSON
        ? JsonRendering.render(diagnostic)
        : new TextRendering(this == COLOR).render(diagnostic);
  }

  /** Renders several diagnostics, one after the other. */
  public String render(List<Diagnostic> diagnostics) {
    StringBuilder text = new StringBuilder();
    for (Diagnostic diagnostic : diagnostics) {
      text.append(render(diagnostic));
    }
    return text.toString();
  }
}
