package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.partitioningBy;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.javac.CompilerErrors;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.loader.internal.incremental.Recompilation;
import dev.jtblgen.mc.ValueType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs the JDK's compiler, and places its errors in the description. */
final class Javac {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-Xlint:none", "-XDstringConcat=inline");

  /**
   * In {@code Helper.test()}, javac reports an unknown class {@code Helper} as an unknown variable.
   */
  private static final Pattern UNKNOWN_CLASS =
      Pattern.compile("symbol:\\s+(class |variable (?!Imm\\b|Width\\b)[A-Z]\\w*[a-z])");

  /** Sources, the classes in memory that they may use, and a class of the back end they extend. */
  private record Job(
      Map<String, String> sources, Map<String, byte[]> given, Optional<String> stockClass) {}

  private Javac() {}

  /** Compiles the sources that the plan asks for into {@code classes}, and returns any errors. */
  static List<Diagnostic> run(
      GeneratedClasses java, Recompilation plan, Map<String, byte[]> classes) {
    StringWriter log = new StringWriter();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try {
      if (compile(
          new Job(plan.work(), plan.kept(), java.stockClass()), OPTIONS, classes, found, log)) {
        return List.of();
      }
    } catch (IOException | URISyntaxException failure) {
      return List.of(
          Diagnostic.error("java", "cannot run the Java compiler: " + failure.getMessage()));
    }
    List<Diagnostic> errors = CompilerErrors.locate(java, found.getDiagnostics());
    return errors.isEmpty()
        ? List.of(
            Diagnostic.error(
                "java",
                "the Java compiler failed: " + log.toString().lines().findFirst().orElse("")))
        : errors;
  }

  /**
   * Returns the mistakes in the description's code. An unknown class is only a warning, since the
   * user's build may have it.
   */
  static List<Diagnostic> check(GeneratedClasses java) {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = new ArrayList<>(OPTIONS);
    options.add("--should-stop=ifNoError=FLOW");
    try {
      compile(
          new Job(java.classes(), Map.of(), java.stockClass()),
          options,
          new HashMap<>(),
          found,
          Writer.nullWriter());
    } catch (IOException | URISyntaxException runtimeNotFound) {
      return List.of();
    }
    var byKind = found.getDiagnostics().stream().collect(partitioningBy(Javac::namesUnknownClass));
    List<Diagnostic> all =
        new ArrayList<>(CompilerErrors.locate(java, byKind.getOrDefault(false, List.of())));
    for (Diagnostic each : CompilerErrors.locate(java, byKind.getOrDefault(true, List.of()))) {
      each.span()
          .map(
              span ->
                  Diagnostic.warning("java", span, each.message() + "; your build must have it"))
          .ifPresent(all::add);
    }
    return all;
  }

  private static boolean namesUnknownClass(javax.tools.Diagnostic<? extends JavaFileObject> error) {
    String code = String.valueOf(error.getCode());
    return code.equals("compiler.err.doesnt.exist")
        || (code.startsWith("compiler.err.cant.resolve")
            && UNKNOWN_CLASS.matcher(error.getMessage(Locale.ROOT)).find());
  }

  /** Whether a source compiles against the runtime. Its classes are dropped. */
  static boolean compiles(String className, String text) {
    try {
      Job job = new Job(Map.of(className, text), Map.of(), Optional.empty());
      return compile(
          job, OPTIONS, new HashMap<>(), new DiagnosticCollector<>(), Writer.nullWriter());
    } catch (IOException | URISyntaxException runtimeNotFound) {
      return false;
    }
  }

  private static boolean compile(
      Job job,
      List<String> options,
      Map<String, byte[]> classes,
      DiagnosticCollector<JavaFileObject> found,
      Writer log)
      throws IOException, URISyntaxException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<JavaFileObject> sources = new ArrayList<>();
    job.sources().forEach((name, text) -> sources.add(CompilerErrors.source(name, text)));
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath(job.stockClass()));
      return compiler
          .getTask(log, new MemoryFiles(files, job.given(), classes), found, options, null, sources)
          .call();
    }
  }

  private static List<Path> classPath(Optional<String> stockClass)
      throws IOException, URISyntaxException {
    List<Path> path = new ArrayList<>(List.of(homeOf(ValueType.class)));
    if (stockClass.isPresent()) {
      try {
        path.add(homeOf(Class.forName(stockClass.get(), false, Javac.class.getClassLoader())));
      } catch (ClassNotFoundException absent) {
        throw new IOException(
            "the class path lacks the back end that the description extends", absent);
      }
    }
    return path;
  }

  private static Path homeOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
