package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import java.util.Set;

/** Reads descriptions from the bundled files alone, as the runtime's classes were generated. */
final class BundledTargets {
  private BundledTargets() {}

  static TargetModel read(SourceFile root) {
    RecordSet records = TableGen.loader().withoutCurrentFolder().load(root).recordsOrThrow();
    return TargetReader.read(records, new Span(root, 0, 0), Set.of(TargetReader.Part.EVERYTHING))
        .target()
        .orElseThrow();
  }
}
