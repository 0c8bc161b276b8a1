package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.search.SearchReader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The result of checking a description as generating its Java would. */
record TargetCheck(Optional<TargetModel> target, List<Diagnostic> diagnostics) {
  /**
   * Checks nothing after an error of the language, since the missing records would only cause more
   * errors.
   */
  static TargetCheck of(LoadResult load) {
    if (load.hasErrors()) {
      return new TargetCheck(Optional.empty(), List.of());
    }
    RecordSet records = load.records();
    SourceFile root = records.rootFile();
    Span start = new Span(root, root.textStart(), root.textStart());
    return DeepStack.call(
        () -> read(records, start),
        () ->
            new TargetCheck(
                Optional.empty(),
                List.of(Diagnostic.error("limit", start, "the description nests too deeply"))));
  }

  private static TargetCheck read(RecordSet records, Span start) {
    Supplier<SearchReader.Outcome> tables = DeepStack.start(() -> SearchReader.read(records));
    List<Diagnostic> diagnostics = new ArrayList<>();
    Optional<TargetModel> target = Optional.empty();
    if (!records.derivedFrom("Target").isEmpty()) {
      TargetReader.Outcome outcome =
          TargetReader.read(records, start, EnumSet.allOf(TargetReader.Part.class));
      target = outcome.target();
      diagnostics.addAll(outcome.problems());
    }
    diagnostics.addAll(tables.get().diagnostics());
    if (!BaseLibrary.of(records).isStrict()) {
      // LLVM's own targets get warnings that llvm-tblgen lacks. The command only counts them.
      diagnostics.removeIf(each -> !each.isError());
    }
    return new TargetCheck(target, List.copyOf(diagnostics));
  }
}
