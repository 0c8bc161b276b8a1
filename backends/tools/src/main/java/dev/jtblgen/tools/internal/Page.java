package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import java.io.IOException;
import java.io.OutputStream;

/** A piece of a listing, with the diagnostics that belong to it. */
final class Page {
  private final DiagnosticRenderer renderer;
  private final StringBuilder text = new StringBuilder(1 << 16);
  private final StringBuilder messages = new StringBuilder();
  private boolean hasErrors;

  Page(DiagnosticRenderer renderer) {
    this.renderer = renderer;
  }

  StringBuilder text() {
    return text;
  }

  void report(Diagnostic diagnostic) {
    hasErrors |= diagnostic.isError();
    messages.append(renderer.render(diagnostic));
  }

  boolean hasErrors() {
    return hasErrors;
  }

  void writeTo(OutputStream out, OutputStream err) throws IOException {
    err.write(messages.toString().getBytes(UTF_8));
    out.write(text.toString().getBytes(UTF_8));
  }
}
