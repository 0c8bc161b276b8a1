package dev.jtblgen.emit.internal.javac;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Gives generated classes to javac, and places its errors in the description. */
public final class CompilerErrors {
  /** After one of these, what else javac says of the class is noise. */
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "compiler\\.err\\.(expected|illegal\\.(start|char)|premature|unclosed|not\\.stmt).*");

  private CompilerErrors() {}

  /** The classes, as sources in memory. */
  public static List<JavaFileObject> sources(GeneratedClasses java) {
    List<JavaFileObject> sources = new ArrayList<>();
    java.classes().forEach((name, text) -> sources.add(new Source(name, text)));
    return sources;
  }

  /** A class with another text, which must keep the offsets of all that it does not leave out. */
  public static JavaFileObject source(String className, String text) {
    return new Source(className, text);
  }

  /**
   * The errors among what javac said of {@link #sources}. One that no code explains has no span.
   */
  public static List<Diagnostic> locate(
      GeneratedClasses java,
      List<? extends javax.tools.Diagnostic<? extends JavaFileObject>> found) {
    // Code is copied once for each use, but a mistake in it is one mistake.
    Map<String, Diagnostic> errors = new LinkedHashMap<>();
    Set<String> garbled = new HashSet<>();
    for (var each : found) {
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

  private static String oneLine(String message, GeneratedClasses java) {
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
}
