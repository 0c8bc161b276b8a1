package dev.jtblgen.verify.internal.code;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Parses the body of a method, with javac's own parser. Thread-safe. */
final class JavaSyntax {
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final JavaFileManager files = compiler.getStandardFileManager(null, null, null);
  private final Map<String, Optional<BlockTree>> parsed = new HashMap<>();

  synchronized BlockTree body(String code) {
    return parsed
        .computeIfAbsent(code, this::parse)
        .orElseThrow(() -> new UndecidedException("its Java has a syntax error"));
  }

  private Optional<BlockTree> parse(String code) {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:///Code.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoresErrors) {
            return "class Code { long run() {" + code + "\n} }";
          }
        };
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    JavacTask task =
        (JavacTask)
            compiler.getTask(null, files, problems, List.of("-proc:none"), null, List.of(file));
    try {
      CompilationUnitTree unit = task.parse().iterator().next();
      if (problems.getDiagnostics().stream()
          .anyMatch(it -> it.getKind() == Diagnostic.Kind.ERROR)) {
        return Optional.empty();
      }
      ClassTree type = (ClassTree) unit.getTypeDecls().get(0);
      return Optional.of(((MethodTree) type.getMembers().get(0)).getBody());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
