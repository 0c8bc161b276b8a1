package dev.jtblgen.emit;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.emit.internal.search.SearchEmitter;
import dev.jtblgen.emit.internal.selection.ExpanderEmitter;
import dev.jtblgen.emit.internal.selection.SelectorEmitter;
import dev.jtblgen.emit.internal.tables.AsmWriterEmitter;
import dev.jtblgen.emit.internal.tables.AssemblyEmitter;
import dev.jtblgen.emit.internal.tables.CallingConventionEmitter;
import dev.jtblgen.emit.internal.tables.HookedTargetEmitter;
import dev.jtblgen.emit.internal.tables.HooksEmitter;
import dev.jtblgen.emit.internal.tables.InstructionEmitter;
import dev.jtblgen.emit.internal.tables.RegisterEmitter;
import dev.jtblgen.emit.internal.tables.SubtargetEmitter;
import dev.jtblgen.emit.internal.tables.TablesEmitter;
import dev.jtblgen.emit.internal.tables.TargetEmitter;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.TargetReader.Part;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Generates the Java for a target. The result depends on nothing but the arguments. */
public final class JavaGenerator {
  private static final Set<Emitter> NEED_JAVA_CODE =
      Set.of(Emitter.CALLING_CONVENTIONS, Emitter.SELECTOR);

  private JavaGenerator() {}

  /** Runs every emitter that applies to the description. */
  public static GeneratedJava generate(RecordSet records, SourceFile root, String packageName) {
    return generate(records, root, packageName, Set.of());
  }

  /**
   * Runs some of the emitters, or every one that applies if none is named.
   *
   * @param root the file that {@code records} came from, which each header names
   * @param packageName a Java package, or empty for the unnamed one
   */
  public static GeneratedJava generate(
      RecordSet records, SourceFile root, String packageName, Set<Emitter> named) {
    if (!packageName.isEmpty() && !Identifiers.isPackage(packageName)) {
      return failure(
          packageName, Diagnostic.error("package", "'" + packageName + "' is not a Java package"));
    }
    Span start = new Span(root, root.textStart(), root.textStart());
    return LargeStack.call(
        () -> withTables(records, start, packageName, named),
        () ->
            failure(
                packageName, Diagnostic.error("limit", start, "the description nests too deeply")));
  }

  /** Searchable tables are read apart from the target, since a description may have only them. */
  private static GeneratedJava withTables(
      RecordSet records, Span start, String packageName, Set<Emitter> named) {
    if (!named.isEmpty() && !named.contains(Emitter.SEARCHABLE_TABLES)) {
      return generate(records, start, packageName, named);
    }
    boolean isAlone = named.size() == 1;
    Supplier<SearchReader.Outcome> reading = LargeStack.start(() -> SearchReader.read(records));
    Optional<GeneratedJava> target =
        isAlone || records.derivedFrom("Target").isEmpty()
            ? Optional.empty()
            : Optional.of(generate(records, start, packageName, named));
    SearchReader.Outcome tables = reading.get();
    boolean isSound = tables.diagnostics().stream().noneMatch(Diagnostic::isError);
    boolean hasNone = isSound && tables.model().isEmpty();
    if (isAlone && hasNone) {
      return failure(
          packageName,
          Diagnostic.error(
              "no-tables",
              start,
              "the description has no GenericTable, GenericEnum, SearchableTable or InstrMapping"));
    }
    GeneratedJava rest =
        isAlone || (named.isEmpty() && !hasNone && tables.model().target().isEmpty())
            ? new GeneratedJava(packageName, new TreeMap<>(), List.of(), null)
            : target.orElseGet(() -> generate(records, start, packageName, named));
    SortedMap<String, String> classes =
        isSound && !rest.hasErrors()
            ? sources(SearchEmitter.emit(tables.model(), packageName), packageName, start.file())
            : new TreeMap<>();
    return rest.with(classes, tables.diagnostics());
  }

  private static GeneratedJava generate(
      RecordSet records, Span start, String packageName, Set<Emitter> named) {
    Set<Emitter> emitters = named.isEmpty() ? EnumSet.allOf(Emitter.class) : named;
    TargetReader.Outcome outcome =
        TargetReader.read(
            records,
            start,
            emitters.stream().map(JavaGenerator::partFor).collect(Collectors.toSet()));
    if (outcome.target().isPresent()) {
      TargetModel target = outcome.target().get();
      if (!target.hasJavaCode() && !Collections.disjoint(named, NEED_JAVA_CODE)) {
        return failure(
            packageName,
            Diagnostic.error(
                "code-is-not-java",
                start,
                "the selector and the calling conventions need jtblgen's Target.td; under LLVM's,"
                    + " their code is C++"));
      }
      if (named.contains(Emitter.ASSEMBLY) && target.assembly().isEmpty()) {
        return failure(
            packageName, Diagnostic.error("no-encodings", start, "no instruction has Inst bits"));
      }
      Function<Boolean, SortedMap<String, String>> sources =
          marksCode ->
              sources(
                  emit(target, new TargetTypes(packageName, target.name(), marksCode), emitters),
                  packageName,
                  start.file());
      List<Diagnostic> diagnostics =
          new ArrayList<>(
              emitters.contains(Emitter.ASSEMBLY) ? outcome.diagnostics() : outcome.problems());
      if (named.isEmpty() && !target.hasJavaCode()) {
        diagnostics.add(
            Description.leftOut("the selector and the calling conventions", "their code is C++"));
      }
      return new GeneratedJava(
          packageName,
          sources.apply(false),
          diagnostics,
          new Provenance(records, target, () -> sources.apply(true)));
    }
    return new GeneratedJava(packageName, new TreeMap<>(), outcome.diagnostics(), null);
  }

  private static GeneratedJava failure(String packageName, Diagnostic error) {
    return new GeneratedJava(packageName, new TreeMap<>(), List.of(error), null);
  }

  private static Part partFor(Emitter emitter) {
    return switch (emitter) {
      case SUBTARGET, SEARCHABLE_TABLES -> Part.SUBTARGET;
      case REGISTER_INFO -> Part.REGISTERS;
      case INSTRUCTION_INFO -> Part.INSTRUCTIONS;
      case ASM_WRITER, ASSEMBLY, CALLING_CONVENTIONS, SELECTOR -> Part.EVERYTHING;
    };
  }

  private static List<TypeSpec> emit(TargetModel target, TargetTypes types, Set<Emitter> emitters) {
    List<TypeSpec> files = new ArrayList<>();
    for (Emitter emitter : emitters) {
      if (target.hasJavaCode() || !NEED_JAVA_CODE.contains(emitter)) {
        files.addAll(emit(target, types, emitter));
      }
    }
    if (emitters.stream().anyMatch(emitter -> partFor(emitter) == Part.EVERYTHING)) {
      files.add(HooksEmitter.emit(target.hooks(), target.hasJavaCode(), types));
    }
    if (emitters.containsAll(EnumSet.allOf(Emitter.class))) {
      files.add(TablesEmitter.emit(types, target.assembly().isPresent(), target.hasJavaCode()));
      if (!target.hasJavaCode()) {
        files.add(HookedTargetEmitter.emit(types));
      } else if (target.hooks().isEmpty()) {
        files.add(TargetEmitter.emit(target, types));
      }
    }
    return files;
  }

  private static List<TypeSpec> emit(TargetModel target, TargetTypes types, Emitter emitter) {
    Supplier<UserCode> code =
        () ->
            new UserCode(
                types,
                target.subtarget().orElseThrow(),
                target.instructions().orElseThrow().enumerations());
    return switch (emitter) {
      case SUBTARGET -> SubtargetEmitter.emit(target.subtarget().orElseThrow(), types);
      case REGISTER_INFO -> RegisterEmitter.emit(target.registers().orElseThrow(), types);
      case INSTRUCTION_INFO -> InstructionEmitter.emit(target.instructions().orElseThrow(), types);
      case ASM_WRITER -> AsmWriterEmitter.emit(target.writers(), target.hasJavaCode(), types);
      case ASSEMBLY ->
          target
              .assembly()
              .map(it -> AssemblyEmitter.emit(it, target.hasJavaCode(), types, code.get()))
              .stream()
              .toList();
      case CALLING_CONVENTIONS ->
          List.of(CallingConventionEmitter.emit(target.calls().orElseThrow(), types, code.get()));
      case SEARCHABLE_TABLES -> List.of();
      case SELECTOR ->
          List.of(
              SelectorEmitter.emit(target.selection().orElseThrow(), types, code.get()),
              ExpanderEmitter.emit(target.selection().orElseThrow(), types, code.get()));
    };
  }

  /** Printing is most of the work for a large target, and each class prints alone. */
  private static SortedMap<String, String> sources(
      List<TypeSpec> types, String packageName, SourceFile root) {
    List<String> texts =
        types.parallelStream().map(type -> source(type, packageName, root)).toList();
    SortedMap<String, String> classes = new TreeMap<>();
    for (int index = 0; index < types.size(); index++) {
      classes.put(types.get(index).name(), texts.get(index));
    }
    return classes;
  }

  private static String source(TypeSpec type, String packageName, SourceFile root) {
    String fileName = root.name().replaceAll(".*[/\\\\]", "");
    JavaFile.Builder file =
        JavaFile.builder(packageName, type)
            .skipJavaLangImports(true)
            .addFileComment(
                "$L",
                JavaText.comment("Generated by jtblgen from " + fileName + ". Do not edit.")
                    .toString()
                    .strip());
    if (type.superinterfaces().contains(RuntimeTypes.SELECTOR)) {
      file.addStaticImport(RuntimeTypes.SELECTION, "immediate", "instruction", "register");
    }
    return file.build().toString();
  }
}
