package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.partitioningBy;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.javac.CompilerErrors;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs the JDK's compiler, and places its errors in the description. */
final class Javac {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-Xlint:none", "-XDstringConcat=inline");

  /** javac calls the unknown {@code Helper} of {@code Helper.test()} a variable. */
  private static final Pattern UNKNOWN_CLASS =
      Pattern.compile("symbol:\\s+(class |variable (?!Imm\\b|Width\\b)[A-Z]\\w*[a-z])");

  private Javac() {}

  /** Fills {@code classes}, or returns errors. */
  static List<Diagnostic> run(GeneratedClasses java, Map<String, byte[]> classes) {
    StringWriter log = new StringWriter();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try {
      if (compile(java, OPTIONS, classes, found, log)) {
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

  /** What is wrong with the description's code. The user's build may have classes that we lack. */
  static List<Diagnostic> check(GeneratedClasses java) {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = new ArrayList<>(OPTIONS);
    options.add("--should-stop=ifNoError=FLOW");
    try {
      compile(java, options, new HashMap<>(), found, Writer.nullWriter());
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

  private static boolean compile(
      GeneratedClasses java,
      List<String> options,
      Map<String, byte[]> classes,
      DiagnosticCollector<JavaFileObject> found,
      Writer log)
      throws IOException, URISyntaxException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<JavaFileObject> sources = CompilerErrors.sources(java);
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath(java));
      return compiler
          .getTask(log, new Output(files, classes), found, options, null, sources)
          .call();
    }
  }

  private static List<Path> classPath(GeneratedClasses java)
      throws IOException, URISyntaxException {
    List<Path> path = new ArrayList<>(List.of(homeOf(ValueType.class)));
    if (java.stockClass().isPresent()) {
      try {
        path.add(
            homeOf(Class.forName(java.stockClass().get(), false, Javac.class.getClassLoader())));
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

  private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classes;

    Output(JavaFileManager files, Map<String, byte[]> classes) {
      super(files);
      this.classes = classes;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        JavaFileManager.Location location,
        String name,
        JavaFileObject.Kind kind,
        FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:///" + name + ".class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
