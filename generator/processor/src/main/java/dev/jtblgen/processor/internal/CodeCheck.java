package dev.jtblgen.processor.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.javac.CompilerErrors;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaCompiler.CompilationTask;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Finds the mistakes in a description's Java before the real compilation does, which could only
 * blame generated code, once for each copy. Whatever this cannot judge is left to that compilation.
 */
final class CodeCheck {
  static final String OFF_OPTION = "jtblgen.nocodecheck";

  private static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-Xlint:none", "--should-stop=ifNoError=FLOW");
  private static final Pattern DOTTED_NAME = Pattern.compile("[\\w$]++(?:\\.[\\w$]++)*+");

  private final ProcessingEnvironment environment;
  private final GeneratedClasses java;

  CodeCheck(ProcessingEnvironment environment, GeneratedClasses java) {
    this.environment = environment;
    this.java = java;
  }

  List<Diagnostic> errors() {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null || Reporter.isSet(environment, OFF_OPTION)) {
      return List.of();
    }
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      List<Path> path = new ArrayList<>(List.of(homeOf(TargetDescriptionProcessor.ANNOTATION)));
      if (java.stockClass().isPresent()) {
        path.add(homeOf(java.stockClass().get()));
      }
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
      Function<List<JavaFileObject>, CompilationTask> task =
          sources -> compiler.getTask(Writer.nullWriter(), files, found, OPTIONS, null, sources);
      List<JavaFileObject> outlines = Outlines.of(java, task);
      if (found.getDiagnostics().isEmpty() && !outlines.isEmpty()) {
        task.apply(outlines).call();
      }
      List<javax.tools.Diagnostic<? extends JavaFileObject>> certain = new ArrayList<>();
      for (var each : found.getDiagnostics()) {
        if (!namesATypeOfTheProject(each)) {
          certain.add(each);
        }
      }
      return CompilerErrors.locate(java, certain).stream()
          .filter(error -> error.span().isPresent())
          .toList();
    } catch (IOException | IllegalArgumentException runtimeNotFound) {
      return List.of();
    }
  }

  /** The jar or folder that a class comes from. */
  private Path homeOf(String className) throws IOException {
    Elements elements = environment.getElementUtils();
    TypeElement type = elements.getTypeElement(className);
    ModuleElement module = type == null ? null : elements.getModuleOf(type);
    String name = className.replace('.', '/') + ".class";
    FileObject file =
        module == null || module.isUnnamed()
            ? environment.getFiler().getResource(StandardLocation.CLASS_PATH, "", name)
            : environment
                .getFiler()
                .getResource(StandardLocation.MODULE_PATH, module.getQualifiedName() + "/", name);
    // ECJ writes an entry of a jar as jar:PATH!NAME, and has no URI for a path with a space.
    Matcher root =
        Pattern.compile("(?:jar:)?(?:file:)?(/.*?)(?:!/?|/)" + name)
            .matcher(String.valueOf(file.toUri()));
    if (!root.matches()) {
      throw new NoSuchFileException(name);
    }
    return Path.of(URI.create("file:" + root.group(1)));
  }

  private boolean namesATypeOfTheProject(javax.tools.Diagnostic<? extends JavaFileObject> error)
      throws IOException {
    if (!String.valueOf(error.getCode())
        .matches("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist).*")) {
      return false;
    }
    CharSequence text = error.getSource().getCharContent(true);
    Matcher written =
        DOTTED_NAME.matcher(text).region((int) error.getStartPosition(), text.length());
    if (!written.lookingAt()) {
      return false;
    }
    List<String> parts = List.of(written.group().split("\\.", -1));
    if (java.classes().containsKey(parts.get(0))) {
      return false;
    }
    Elements elements = environment.getElementUtils();
    return Stream.concat(
            Stream.of(java.packageName() + "." + parts.get(0)),
            IntStream.rangeClosed(1, parts.size())
                .mapToObj(length -> String.join(".", parts.subList(0, length))))
        .anyMatch(name -> elements.getTypeElement(name) != null);
  }
}
