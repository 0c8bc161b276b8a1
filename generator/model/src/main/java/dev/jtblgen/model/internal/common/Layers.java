package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;

/** Tells a record's layer by the files through which it was included. */
public final class Layers {
  private final Optional<SourceFile> standard;
  private final Optional<SourceFile> backEnd;

  public Layers(RecordSet records) {
    this.standard = records.findClass("Expansion").map(type -> type.span().file());
    this.backEnd =
        records.derivedFrom("BackEnd").stream()
            .filter(record -> record.hasField("_Root"))
            .findFirst()
            .map(record -> record.span().file());
  }

  public Layer of(Definition record) {
    List<Note> defms = record.instantiationChain();
    Span written =
        defms.isEmpty() ? record.span() : defms.get(defms.size() - 1).span().orElse(record.span());
    if (standard.filter(file -> isWithin(written, file)).isPresent()) {
      return Layer.STANDARD;
    }
    return backEnd.map(file -> isWithin(written, file)).orElse(true)
        ? Layer.TARGET
        : Layer.EXTENSION;
  }

  private static boolean isWithin(Span place, SourceFile file) {
    return place.file().equals(file)
        || place.file().includedFrom().filter(include -> isWithin(include, file)).isPresent();
  }
}
