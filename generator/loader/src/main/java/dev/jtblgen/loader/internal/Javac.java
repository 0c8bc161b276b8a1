package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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

  /** After one of these, what else javac says of the class is noise. */
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "compiler\\.err\\.(expected|illegal\\.(start|char)|premature|unclosed|not\\.stmt).*");

  private Javac() {}

  /** Fills {@code classes}, or returns errors. */
  static List<Diagnostic> run(GeneratedJava java, Map<String, byte[]> classes) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<Source> sources = new ArrayList<>();
    java.classes().forEach((name, text) -> sources.add(new Source(name, text)));
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      URI runtime = ValueType.class.getProtectionDomain().getCodeSource().getLocation().toURI();
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(Path.of(runtime)));
      StringWriter log = new StringWriter();
      if (compiler.getTask(log, new Output(files, classes), found, OPTIONS, null, sources).call()) {
        return List.of();
      }
      List<Diagnostic> errors = locate(java, found);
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

  private static List<Diagnostic> locate(
      GeneratedJava java, DiagnosticCollector<JavaFileObject> found) {
    // Code is copied once for each use, but a mistake in it is one mistake.
    Map<String, Diagnostic> errors = new LinkedHashMap<>();
    Set<String> garbled = new HashSet<>();
    for (var each : found.getDiagnostics()) {
      String name = each.getSource() instanceof Source source ? source.className : "";
      if (each.getKind() != javax.tools.Diagnostic.Kind.ERROR || garbled.contains(name)) {
        continue;
      }
      if (SYNTAX_ERROR.matcher(String.valueOf(each.getCode())).matches()) {
        garbled.add(name);
      }
      String message = oneLine(each.getMessage(Locale.ROOT), java);
      Diagnostic error =
          java.origin(name, (int) each.getPosition())
              .map(origin -> origin.error("java", message))
              .orElseGet(
                  () ->
                      Diagnostic.error("java", "in the generated class " + name + ": " + message));
      errors.putIfAbsent(error.span().map(Span::toString).orElse(message), error);
    }
    return List.copyOf(errors.values());
  }

  private static String oneLine(String message, GeneratedJava java) {
    return message
        .replace(java.packageName() + ".", "")
        .replaceAll("\\b(dev\\.jtblgen|java\\.lang)(\\.[a-z]+)*\\.(?=[A-Z])", "")
        .replaceAll("\\s*\n\\s*symbol:", ":")
        .replaceAll("\\s*\n\\s*location: class .*", "")
        .replaceAll("\\s*\n\\s*location: (variable \\S+ of type )?", " in ")
        .replaceAll("\\s*\n\\s*", "; ")
        .replaceAll(" +", " ");
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String className;
    private final String text;

    Source(String className, String text) {
      super(URI.create("memory:///" + className + ".java"), Kind.SOURCE);
      this.className = className;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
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
