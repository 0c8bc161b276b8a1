package dev.jtblgen.processor.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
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
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import javax.tools.StandardLocation;

/** Generates the target of each {@code @TargetDescription} into the annotated type's package. */
@SupportedAnnotationTypes(TargetDescriptionProcessor.ANNOTATION)
@SupportedOptions({
  Descriptions.INCLUDE_OPTION,
  Reporter.NO_WARN_OPTION,
  Reporter.WERROR_OPTION,
  Reporter.ALL_WARNINGS_OPTION,
  CodeCheck.OFF_OPTION
})
public final class TargetDescriptionProcessor extends AbstractProcessor {
  // By name, so that the processor does not need the runtime.
  static final String ANNOTATION = "dev.jtblgen.mc.TargetDescription";
  private static final String PROVIDER = "dev.jtblgen.mc.registry.TargetProvider";

  private final SortedMap<String, TypeElement> providers = new TreeMap<>();

  /** Called by javac. */
  public TargetDescriptionProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one is a warning under -Xlint.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement annotation : annotations) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        element.getAnnotationMirrors().stream()
            .filter(mirror -> mirror.getAnnotationType().asElement().equals(annotation))
            .forEach(mirror -> processType((TypeElement) element, mirror));
      }
    }
    if (round.processingOver() && !round.errorRaised() && !providers.isEmpty()) {
      writeServiceFile();
    }
    return true;
  }

  private void processType(TypeElement type, AnnotationMirror annotation) {
    // A missing or ill-typed value is an error that javac reports itself.
    List<String> root = strings(annotation, "value");
    if (root.size() == 1) {
      new Generation(processingEnv, type, annotation)
          .run(root.get(0), strings(annotation, "templates"))
          .filter(generated -> !isProvider(type))
          .ifPresent(generated -> providers.put(generated, type));
    }
    if (isProvider(type)) {
      providers.put(processingEnv.getElementUtils().getBinaryName(type).toString(), type);
    }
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
    TypeElement provider = processingEnv.getElementUtils().getTypeElement(PROVIDER);
    return provider != null
        && processingEnv.getTypeUtils().isSubtype(type.asType(), provider.asType());
  }

  private void writeServiceFile() {
    String name = "META-INF/services/" + PROVIDER;
    Element[] origins = providers.values().toArray(Element[]::new);
    try (OutputStream out =
        processingEnv
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, "", name, origins)
            .openOutputStream()) {
      out.write((String.join("\n", providers.keySet()) + "\n").getBytes(UTF_8));
    } catch (IOException failure) {
      processingEnv
          .getMessager()
          .printMessage(Kind.ERROR, "cannot write " + name + ": " + failure.getMessage());
    }
  }
}
