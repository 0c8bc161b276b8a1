package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Generates the target of each {@code @TargetDescription} into the annotated type's package. */
@SupportedAnnotationTypes(TargetDescriptionProcessor.ANNOTATION)
@SupportedOptions({
  Descriptions.INCLUDE_OPTION,
  Reporter.NO_WARN_OPTION,
  Reporter.WERROR_OPTION,
  Reporter.ALL_WARNINGS_OPTION,
  CodeCheck.OFF_OPTION,
  MavenCheck.OFF_OPTION
})
public final class TargetDescriptionProcessor extends AbstractProcessor {
  // By name, so that the processor does not need the runtime.
  static final String ANNOTATION = "dev.jtblgen.mc.TargetDescription";

  /** What is known of one module. Its messages are shown at the first annotation in it. */
  private record Unit(
      String module,
      ClassOutput output,
      ServiceFile services,
      List<TypeElement> annotated,
      Reporter reporter) {}

  private final Map<String, Unit> units = new TreeMap<>();
  private final Set<String> compiled = new HashSet<>();

  /** Called by the compiler. */
  public TargetDescriptionProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one is a warning under -Xlint.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    noteCompiled(round.getRootElements());
    for (TypeElement annotation : annotations) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        element.getAnnotationMirrors().stream()
            .filter(mirror -> mirror.getAnnotationType().asElement().equals(annotation))
            .forEach(mirror -> processType((TypeElement) element, mirror));
      }
    }
    if (round.processingOver() && !round.errorRaised()) {
      units.values().forEach(this::finish);
    }
    return true;
  }

  private void noteCompiled(Collection<? extends Element> elements) {
    for (TypeElement type : ElementFilter.typesIn(elements)) {
      compiled.add(binaryName(type));
      noteCompiled(type.getEnclosedElements());
    }
  }

  private void processType(TypeElement type, AnnotationMirror annotation) {
    Reporter reporter = new Reporter(processingEnv, type, annotation);
    try {
      Unit unit = unitOf(type, reporter);
      unit.annotated().add(type);
      // A missing or ill-typed value is an error that the compiler reports itself.
      List<String> root = strings(annotation, "value");
      Optional<String> generated =
          root.size() == 1
              ? new Generation(processingEnv, type, unit.output(), reporter)
                  .run(root.get(0), strings(annotation, "templates"))
              : Optional.empty();
      (isProvider(type) ? Optional.of(binaryName(type)) : generated)
          .ifPresent(provider -> unit.services().add(provider, binaryName(type)));
    } catch (IOException failure) {
      reporter.report(
          List.of(Diagnostic.error("output", "cannot generate: " + failure.getMessage())));
    }
  }

  private Unit unitOf(TypeElement type, Reporter reporter) throws IOException {
    ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
    String name = module == null ? "" : module.getQualifiedName().toString();
    Unit unit = units.get(name);
    if (unit == null) {
      ClassOutput output = ClassOutput.of(processingEnv, type);
      unit = new Unit(name, output, new ServiceFile(output), new ArrayList<>(), reporter);
      units.put(name, unit);
      if (!Reporter.isSet(processingEnv, MavenCheck.OFF_OPTION)) {
        reporter.report(MavenCheck.errors(output));
      }
    }
    return unit;
  }

  private String binaryName(TypeElement type) {
    return processingEnv.getElementUtils().getBinaryName(type).toString();
  }

  private static List<String> strings(AnnotationMirror annotation, String element) {
    return annotation.getElementValues().entrySet().stream()
        .filter(entry -> entry.getKey().getSimpleName().contentEquals(element))
        .map(entry -> entry.getValue().getValue())
        .flatMap(
            value ->
                value instanceof List<?> several
                    ? several.stream().map(each -> ((AnnotationValue) each).getValue())
                    : Stream.of(value))
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .toList();
  }

  private boolean isProvider(TypeElement type) {
    TypeElement provider = processingEnv.getElementUtils().getTypeElement(ServiceFile.SERVICE);
    return provider != null
        && processingEnv.getTypeUtils().isSubtype(type.asType(), provider.asType());
  }

  private void finish(Unit unit) {
    try {
      unit.services().write(compiled, unit.annotated().toArray(Element[]::new));
    } catch (IOException failure) {
      String message = "cannot write " + ServiceFile.NAME + ": " + failure.getMessage();
      unit.reporter().report(List.of(Diagnostic.error("output", message)));
    }
    if (!unit.module().isEmpty()) {
      // By name, because only this round's element knows the generated providers.
      ModuleElement module = processingEnv.getElementUtils().getModuleElement(unit.module());
      unit.reporter().report(ModuleCheck.warnings(module, unit.services().providers()));
    }
  }
}
