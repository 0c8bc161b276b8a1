package dev.jtblgen.processor.internal;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.javac.CompilerErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import javax.tools.JavaCompiler.CompilationTask;
import javax.tools.JavaFileObject;

/**
 * Replaces with a stub the body of each generated method that holds none of the description's code.
 * That is nearly every method, so javac checks the rest quickly.
 */
final class Outlines extends TreeScanner<Void, Void> {
  private static final String STUB = "{throw null;";

  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final NavigableSet<Integer> code;
  private final char[] text;

  private Outlines(
      CompilationUnitTree unit, SourcePositions positions, List<Integer> code, String text) {
    this.unit = unit;
    this.positions = positions;
    this.code = new TreeSet<>(code);
    this.text = text.toCharArray();
  }

  /** Every class, with each offset as it was; none if there is no code to check. */
  static List<JavaFileObject> of(
      GeneratedClasses java, Function<List<JavaFileObject>, CompilationTask> tasks)
      throws IOException {
    Map<String, List<Integer>> code = new HashMap<>();
    java.classes().keySet().forEach(name -> code.put(name, java.codeOffsets(name)));
    if (code.values().stream().allMatch(List::isEmpty)
        || !(tasks.apply(CompilerErrors.sources(java)) instanceof JavacTask task)) {
      return List.of();
    }
    List<JavaFileObject> outlines = new ArrayList<>();
    for (CompilationUnitTree unit : task.parse()) {
      String name = unit.getSourceFile().getName().replaceAll(".*/|\\.java$", "");
      Outlines outline =
          new Outlines(
              unit,
              Trees.instance(task).getSourcePositions(),
              requireNonNull(code.get(name)),
              requireNonNull(java.classes().get(name)));
      outline.scan(unit, null);
      outlines.add(CompilerErrors.source(name, new String(outline.text)));
    }
    return outlines;
  }

  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    // A constructor must still set its class's final fields.
    if (method.getBody() != null && method.getReturnType() != null) {
      int start = (int) positions.getStartPosition(unit, method.getBody());
      int close = (int) positions.getEndPosition(unit, method.getBody()) - 1;
      if (close - start >= STUB.length() && code.subSet(start, true, close, true).isEmpty()) {
        Arrays.fill(text, start, close, ' ');
        STUB.getChars(0, STUB.length(), text, start);
      }
    }
    return null;
  }
}
