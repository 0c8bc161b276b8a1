package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A piece of a listing, with the diagnostics that belong to it. */
final class Page {
  private static final int USUAL_BYTES = 1 << 15;

  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private byte[] text = new byte[USUAL_BYTES];
  private int length;
  private byte[] messages = {};
  private boolean hasErrors;

  void add(String lines) {
    byte[] bytes = lines.getBytes(UTF_8);
    add(bytes, 0, bytes.length);
  }

  void add(byte[] bytes, int start, int count) {
    if (length + count > text.length) {
      text = Arrays.copyOf(text, 2 * (length + count));
    }
    System.arraycopy(bytes, start, text, length, count);
    length += count;
  }

  void report(Diagnostic diagnostic) {
    hasErrors |= diagnostic.isError();
    diagnostics.add(diagnostic);
  }

  boolean hasErrors() {
    return hasErrors;
  }

  /** Formats the diagnostics, which is the costly part. */
  Page finish(DiagnosticRenderer renderer) {
    StringBuilder all = new StringBuilder();
    for (Diagnostic each : diagnostics) {
      all.append(renderer.render(each));
    }
    messages = all.toString().getBytes(UTF_8);
    return this;
  }

  void writeTo(OutputStream out, OutputStream err) throws IOException {
    err.write(messages);
    out.write(text, 0, length);
  }
}
