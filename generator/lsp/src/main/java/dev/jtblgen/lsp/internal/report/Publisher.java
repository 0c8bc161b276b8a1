package dev.jtblgen.lsp.internal.report;

import dev.jtblgen.lang.internal.base.Cancellation;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.analysis.Locator;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.workspace.Sources;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Keeps the editor's lists of diagnostics up to date. Not thread-safe. */
public final class Publisher {
  /** The diagnostics last sent for a file, and their document, which is null for a closed file. */
  private record Sent(@Nullable Document document, List<Diagnostic> diagnostics) {}

  private final Consumer<PublishDiagnosticsParams> editor;
  private final Runnable afterLoad;
  private final Consumer<Throwable> log;
  private final Set<Analysis> shown = Collections.newSetFromMap(new WeakHashMap<>());

  /** By URI. */
  private final Map<String, Sent> sent = new HashMap<>();

  /** {@code afterLoad} runs whenever the lists of a new analysis have been sent. */
  public Publisher(
      Consumer<PublishDiagnosticsParams> editor, Runnable afterLoad, Consumer<Throwable> log) {
    this.afterLoad = afterLoad;
    this.editor = editor;
    this.log = log;
  }

  /**
   * Sends a list for each new version of a document, and for each other file whose list changed.
   * The document that was edited last comes first.
   */
  public void publish(Analyses.View view) {
    Sources sources = view.sources();
    Locator locator = new Locator(sources);
    Map<Analysis, Problems> problems = new LinkedHashMap<>();
    for (Document document : sources.documents()) {
      List<Diagnostic> diagnostics;
      try {
        Analysis analysis = view.current(document);
        if (analysis.awaitsLongCheck()) {
          // The language's diagnostics are sent at once, before the slow check of the target.
          send(
              document,
              new Problems(analysis.load().diagnostics(), document, locator).in(document.source()));
        }
        diagnostics =
            problems
                .computeIfAbsent(analysis, it -> new Problems(it.diagnostics(), document, locator))
                .in(document.source());
      } catch (CancellationException superseded) {
        throw superseded;
      } catch (RuntimeException | VirtualMachineError | AssertionError failure) {
        log.accept(failure);
        diagnostics = List.of(describe(failure));
      }
      send(document, diagnostics);
    }
    publishClosed(problems.values(), sources, locator);
    if (shown.addAll(problems.keySet())) {
      afterLoad.run();
    }
  }

  private void publishClosed(Collection<Problems> problems, Sources sources, Locator locator) {

    Map<String, List<Diagnostic>> lists = new TreeMap<>();
    for (Problems each : problems) {
      for (SourceFile file : each.files()) {
        lists.computeIfAbsent(locator.uriOf(file), unused -> each.in(file));
      }
    }
    sent.keySet().forEach(uri -> lists.putIfAbsent(uri, List.of()));
    lists.keySet().removeIf(uri -> sources.document(uri).isPresent());
    lists.forEach((uri, diagnostics) -> send(uri, new Sent(null, diagnostics)));
    sent.values().removeIf(list -> list.document() == null && list.diagnostics().isEmpty());
  }

  private void send(Document document, List<Diagnostic> diagnostics) {
    Cancellation.check();
    send(document.uri(), new Sent(document, diagnostics));
  }

  private void send(String uri, Sent list) {
    if (!list.equals(sent.put(uri, list))) {
      Integer version = list.document() == null ? null : list.document().version();
      editor.accept(new PublishDiagnosticsParams(uri, list.diagnostics(), version));
    }
  }

  /** A failed analysis is shown as an error, since an empty list would mean a correct file. */
  private static Diagnostic describe(Throwable failure) {
    boolean lacksMemory = failure instanceof OutOfMemoryError;
    return new Diagnostic(
        new Range(new Position(0, 0), new Position(0, 0)),
        lacksMemory
            ? "out of memory; allow more with JTBLGEN_JAVA_OPTS=-Xmx8g"
            : "internal error: " + failure + "; please report it",
        DiagnosticSeverity.Error,
        "jtblgen",
        lacksMemory ? "out-of-memory" : "internal");
  }
}
