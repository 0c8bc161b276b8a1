package dev.jtblgen.loader.internal.baseline;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Bodies of a method {@code Object run(long a, int b)}, each in a class, for both compilers. */
final class Snippets {
  private static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    31,
    32,
    63,
    64,
    255,
    -129,
    0x8000,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xFFFF_FFFFL,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private static final String CLASS =
      """
      package p;
      import java.io.StringReader;
      import java.util.List;
      import java.util.Map;
      import java.util.Optional;
      import java.util.function.Function;
      import java.util.function.LongUnaryOperator;
      public final class S%d {
        public static Object run(long a, int b) { %s
        }
        enum Side { LEFT, RIGHT }
        static String kind(int x) { return "int"; }
        static String kind(long x) { return "long"; }
        static String kind(Object x) { return "Object"; }
        static String kind(Number x) { return "Number"; }
        static String pair(int x, long y) { return "first"; }
        static String pair(long x, int y) { return "second"; }
        static int count(List<String> names) { return names.size(); }
        static long twice(LongUnaryOperator f, long x) { return f.applyAsLong(f.applyAsLong(x)); }
        static void nothing() {}
        long own() { return 1; }
      }
      """;

  private final List<String> sources = new ArrayList<>();
  private final Map<String, byte[]> fromJavac = new HashMap<>();

  Snippets(List<String> bodies) {
    bodies.forEach(body -> sources.add(CLASS.formatted(sources.size(), body)));
  }

  /** Runs javac once, and returns the indexes of the bodies that it refuses. */
  Set<Integer> runJavac() throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    for (String text : sources) {
      files.add(
          new SimpleJavaFileObject(
              URI.create("memory:///S" + files.size() + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
              return text;
            }
          });
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options =
        List.of("-proc:none", "-cp", "", "-Xmaxerrs", "9999", "--should-stop=ifError=FLOW");
    try (JavaFileManager output = new Output(javac.getStandardFileManager(null, null, null))) {
      javac.getTask(null, output, found, options, null, files).call();
    }
    Set<Integer> refused = new TreeSet<>();
    found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .forEach(each -> refused.add(files.indexOf(each.getSource())));
    return refused;
  }

  Map<String, byte[]> baseline(int index) {
    return BaselineCompiler.compile(
        List.of(sources.get(index)), getClass().getClassLoader(), type -> false);
  }

  Map<String, byte[]> javac() {
    return fromJavac;
  }

  /** What a body returns or throws for each pair of edge values. */
  static List<Object> results(Map<String, byte[]> classes, int index)
      throws ReflectiveOperationException {
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) {
            return defineClass(name, classes.get(name), 0, classes.get(name).length);
          }
        };
    Method run = loader.loadClass("p.S" + index).getMethod("run", long.class, int.class);
    List<Object> results = new ArrayList<>();
    for (long a : EDGES) {
      for (long b : EDGES) {
        try {
          Object result = run.invoke(null, a, (int) b);
          results.add(result == null ? "null" : result.getClass().getSimpleName() + " " + result);
        } catch (InvocationTargetException thrown) {
          results.add(thrown.getCause().getClass());
        }
      }
    }
    return results;
  }

  private final class Output extends ForwardingJavaFileManager<JavaFileManager> {
    Output(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              fromJavac.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
