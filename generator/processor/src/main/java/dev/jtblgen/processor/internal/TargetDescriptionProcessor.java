package dev.jtblgen.processor.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import javax.tools.StandardLocation;

/** Generates the target of each {@code @TargetDescription} into the annotated type's package. */
@SupportedAnnotationTypes(TargetDescriptionProcessor.ANNOTATION)
@SupportedOptions(TargetDescriptionProcessor.INCLUDE_OPTION)
public final class TargetDescriptionProcessor extends AbstractProcessor {
  // By name, so that the processor does not need the runtime.
  static final String ANNOTATION = "dev.jtblgen.mc.TargetDescription";
  static final String INCLUDE_OPTION = "jtblgen.include";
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
    for (var value : annotation.getElementValues().values()) {
      if (value.getValue() instanceof String root) {
        generate(type, annotation, root);
      }
    }
    if (isProvider(type)) {
      providers.put(processingEnv.getElementUtils().getBinaryName(type).toString(), type);
    }
  }

  private boolean isProvider(TypeElement type) {
    TypeElement provider = processingEnv.getElementUtils().getTypeElement(PROVIDER);
    return provider != null
        && processingEnv.getTypeUtils().isSubtype(type.asType(), provider.asType());
  }

  private void generate(TypeElement type, AnnotationMirror annotation, String root) {
    LoadResult loaded = loader().loadByName(root);
    loaded.diagnostics().forEach(diagnostic -> report(diagnostic, type, annotation));
    if (loaded.hasErrors()) {
      return;
    }
    String packageName =
        processingEnv.getElementUtils().getPackageOf(type).getQualifiedName().toString();
    GeneratedJava java =
        JavaGenerator.generate(loaded.records(), loaded.sources().get(0), packageName);
    java.diagnostics().forEach(diagnostic -> report(diagnostic, type, annotation));
    for (Map.Entry<String, String> file : java.classes().entrySet()) {
      String name = packageName.isEmpty() ? file.getKey() : packageName + "." + file.getKey();
      if (!isProvider(type) && java.provider().filter(file.getKey()::equals).isPresent()) {
        providers.put(name, type);
      }
      try (Writer out = processingEnv.getFiler().createSourceFile(name, type).openWriter()) {
        out.write(file.getValue());
      } catch (IOException failure) {
        String reason =
            failure instanceof FilerException ? "it exists already" : failure.getMessage();
        report(
            Diagnostic.error("output", "cannot generate " + name + ": " + reason),
            type,
            annotation);
        return;
      }
    }
  }

  private TableGen loader() {
    TableGen loader = TableGen.loader().withoutCurrentFolder();
    String folders = Objects.requireNonNullElse(processingEnv.getOptions().get(INCLUDE_OPTION), "");
    for (String folder : folders.split(File.pathSeparator, -1)) {
      if (!folder.isEmpty()) {
        loader = loader.withIncludeFolder(Path.of(folder));
      }
    }
    return loader.withResolver(new FilerResolver(processingEnv.getFiler()));
  }

  private void report(Diagnostic diagnostic, Element element, AnnotationMirror annotation) {
    Kind kind =
        switch (diagnostic.severity()) {
          case ERROR -> Kind.ERROR;
          case WARNING -> Kind.WARNING;
          default -> Kind.NOTE;
        };
    String text = DiagnosticRenderer.PLAIN.render(diagnostic).stripTrailing();
    processingEnv.getMessager().printMessage(kind, text, element, annotation);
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
