package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.source.SourceFile;
import java.util.ArrayList;
import java.util.List;

/** Finds the syntax errors of one file, without its includes and with no macro given. */
public final class SyntaxErrors {
  private final List<Diagnostic> errors = new ArrayList<>();

  private SyntaxErrors() {}

  /** The errors in source order. */
  public static List<Diagnostic> of(SourceFile file) {
    return DeepStack.call(() -> new SyntaxErrors().parse(file));
  }

  private List<Diagnostic> parse(SourceFile file) {
    IncludeSearch.Found root = new IncludeSearch.Found(file, null, file.name());
    Parser parser = new Parser(root, null, List.of(), new SourceMap(), new Symbols());
    for (List<Statement> next = parser.next(); !next.isEmpty() && hasRoom(); next = parser.next()) {
      collect(next);
    }
    return errors;
  }

  private boolean hasRoom() {
    return errors.size() < Limit.ERRORS.most;
  }

  private void collect(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Problem problem) {
        Diagnostic diagnostic = problem.diagnostic();
        if (diagnostic != null && diagnostic.isError() && hasRoom()) {
          errors.add(diagnostic);
        }
      }
      collect(statement.body());
      if (statement instanceof Statement.If conditional) {
        collect(conditional.then());
        collect(conditional.otherwise());
      }
    }
  }
}
