package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.javac.CompilerErrors;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private Javac() {}

  /** Fills {@code classes}, or returns errors. */
  static List<Diagnostic> run(GeneratedClasses java, Map<String, byte[]> classes) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<JavaFileObject> sources = CompilerErrors.sources(java);
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      URI runtime = ValueType.class.getProtectionDomain().getCodeSource().getLocation().toURI();
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(Path.of(runtime)));
      StringWriter log = new StringWriter();
      if (compiler.getTask(log, new Output(files, classes), found, OPTIONS, null, sources).call()) {
        return List.of();
      }
      List<Diagnostic> errors = CompilerErrors.locate(java, found.getDiagnostics());
      return errors.isEmpty()
          ? List.of(
              Diagnostic.error(
                  "java",
                  "the Java compiler failed: " + log.toString().lines().findFirst().orElse("")))
          : errors;
    } catch (IOException | URISyntaxException failure) {
      return List.of(
          Diagnostic.error("java", "cannot run the Java compiler: " + failure.getMessage()));
    }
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
