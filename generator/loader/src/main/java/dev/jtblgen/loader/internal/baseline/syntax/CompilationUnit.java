package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;
import java.util.Map;

/**
 * A source file, which has one class.
 *
 * @param imports the full name of each imported class, by its simple name
 * @param staticImports the class of each imported method, by the method's name
 */
public record CompilationUnit(
    List<String> packageName,
    Map<String, List<String>> imports,
    Map<String, List<String>> staticImports,
    ClassDeclaration declaration) {
  /** Reads a source, or throws {@link Declined}. */
  public static CompilationUnit parse(String source) {
    return new DeclarationParser(new Tokens(source)).unit();
  }
}
