package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.backend.BackEndReader;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads descriptions from the bundled files alone, as the runtime's classes were generated. */
final class BundledTargets {
  private BundledTargets() {}

  /** Empty if the result is no sound description. */
  static Optional<TargetModel> read(LoadResult loaded, Set<TargetReader.Part> parts) {
    if (loaded.hasErrors()) {
      return Optional.empty();
    }
    Span start = new Span(loaded.records().rootFile(), 0, 0);
    return TargetReader.read(loaded.records(), start, parts).target();
  }

  /** Starts to read the description that {@code records} extend, on another thread. */
  static Supplier<Optional<TargetModel>> startReadingBase(RecordSet records) {
    Optional<String> root = BackEndReader.extendedRoot(records);
    return root.isEmpty()
        ? Optional::empty
        : DeepStack.start(
            () -> read(loader().loadByName(root.get()), Set.of(TargetReader.Part.EVERYTHING)));
  }

  static TableGen loader() {
    return TableGen.loader().withoutCurrentFolder();
  }
}
