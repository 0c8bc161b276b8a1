package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.registry.DescribedTarget;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Classes of the package {@code p}, compiled in memory with every warning an error. */
final class Compiled extends ClassLoader {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Opening and listing the jars of the class path costs more than a small compilation. */
  private static final ThreadLocal<JavaFileManager> FILES =
      ThreadLocal.withInitial(Compiled::fileManager);

  private final SortedMap<String, ByteArrayOutputStream> classes = new TreeMap<>();

  private Compiled() {
    super(Compiled.class.getClassLoader());
  }

  /** Compiles sources, which are keyed by simple name. */
  static Compiled of(Map<String, String> sources) {
    Compiled compiled = new Compiled();
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    List<JavaFileObject> units =
        sources.entrySet().stream().map(it -> source(it.getKey(), it.getValue())).toList();
    List<String> options = List.of("-proc:none", "-Xlint:all,-classfile,-path");
    JAVAC.getTask(null, compiled.outputOf(FILES.get()), messages, options, null, units).call();
    assertThat(messages.getDiagnostics().stream().limit(10).toList()).isEmpty();
    return compiled;
  }

  private static JavaFileManager fileManager() {
    JavaFileManager files = JAVAC.getStandardFileManager(null, null, UTF_8);
    files.handleOption("-cp", List.of(System.getProperty("java.class.path")).iterator());
    return files;
  }

  /** Compiles generated classes with the statements of one more method, and runs that. */
  static Compiled run(Map<String, String> generated, String statements) {
    Map<String, String> sources = new TreeMap<>(generated);
    sources.put(
        "Probe",
        Descriptions.resource("checks/imports.txt")
            + "public class Probe { public static void run() throws Exception {"
            + statements
            + "}}");
    Compiled compiled = of(sources);
    compiled.call("Probe", "run");
    return compiled;
  }

  Class<?> type(String simpleName) {
    try {
      return Class.forName("p." + simpleName, true, this);
    } catch (ClassNotFoundException absent) {
      throw new AssertionError(absent);
    }
  }

  /** One of LLVM's targets, whose hooks {@code handler} carries out. */
  DescribedTarget target(String name, InvocationHandler handler)
      throws ReflectiveOperationException {
    Object hooks = Proxy.newProxyInstance(this, new Class<?>[] {type(name + "Hooks")}, handler);
    Function<Object, Object> binder = subtarget -> hooks;
    return (DescribedTarget)
        type(name + "Target")
            .getConstructor(String.class, String.class, Function.class)
            .newInstance(name, "", binder);
  }

  /** Calls a static method that has no parameters. */
  void call(String simpleName, String method) {
    try {
      type(simpleName).getMethod(method).invoke(null);
    } catch (InvocationTargetException failure) {
      throw failure.getCause() instanceof AssertionError error
          ? error
          : new AssertionError(failure.getCause());
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(method, failure);
    }
  }

  /**
   * The methods that HotSpot would not compile, apart from those that run once as a class loads.
   */
  List<String> oversizedMethods() {
    List<String> found = new ArrayList<>();
    classes.forEach(
        (name, bytes) ->
            ClassFiles.codeSizes(bytes.toByteArray())
                .forEach(
                    (method, size) -> {
                      if (size > 8_000 && !method.equals("<clinit>") && !method.equals("$values")) {
                        found.add(name + "." + method + ": " + size);
                      }
                    }));
    return found;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = classes.get(name).toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }

  private static JavaFileObject source(String name, String text) {
    return new SimpleJavaFileObject(
        URI.create("memory:/" + name + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private JavaFileManager outputOf(JavaFileManager files) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/" + name + ".class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }
}
