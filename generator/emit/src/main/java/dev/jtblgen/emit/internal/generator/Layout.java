package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.backend.BackEndModel;
import dev.jtblgen.model.internal.backend.BackEndReader;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Chooses between a whole set of classes for a target, and the few that an extension needs. */
record Layout(
    RecordSet records, TargetModel target, String packageName, List<Diagnostic> diagnostics) {
  GeneratedClasses whole(Set<Emitter> emitters) {
    return classes(
        target.name(), Optional.empty(), types -> TargetClasses.emit(target, types, emitters));
  }

  GeneratedClasses smallest(Supplier<Optional<TargetModel>> bundled) {
    Optional<BackEndModel.Stock> stock =
        target.backEnd().filter(it -> !it.extension().isEmpty()).flatMap(BackEndModel::stock);
    Optional<TargetModel> base = stock.flatMap(it -> bundled.get());
    if (base.isEmpty()) {
      return all();
    }
    try {
      Additions added = Additions.of(target, base.get(), stock.orElseThrow().packageName());
      return classes(
              Identifiers.type(BackEndReader.stemOf(records.rootFile())),
              Optional.of(added.stock()),
              types -> TargetClasses.emit(target, added, types))
          .buildingOn(added.stock().types().named("Tables").reflectionName(), this::all);
    } catch (Additions.Impossible changed) {
      String message =
          "the description changes %s, so all of %s is generated again"
              .formatted(changed.getMessage(), target.name());
      return all()
          .with(
              new TreeMap<>(),
              List.of(Diagnostic.of(Severity.NOTE, GeneratedClasses.WHOLE_COPY, message)));
    }
  }

  private GeneratedClasses all() {
    return whole(EnumSet.allOf(Emitter.class));
  }

  private GeneratedClasses classes(
      String prefix,
      Optional<TargetTypes.Stock> stock,
      Function<TargetTypes, List<TypeSpec>> emit) {
    Function<Boolean, SortedMap<String, String>> sources =
        marksCode ->
            SourceText.of(
                emit.apply(new TargetTypes(packageName, prefix, marksCode, stock)),
                packageName,
                records.rootFile());
    return new GeneratedClasses(
        packageName,
        sources.apply(false),
        diagnostics,
        new Provenance(records, target, prefix, () -> sources.apply(true)));
  }
}
