package dev.jtblgen.loader.internal.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a generated source declares, and where the bodies of its methods are. The source is read
 * only by matching brackets, because javac's parser would take much of the time that incremental
 * compilation saves.
 */
final class Outline {
  /** The key of the declarations whose change forces all code to be recompiled. */
  static final String EVERYTHING = "";

  /** Only a switch depends on which constants an enum has, and on their order. */
  private static final String SWITCH = "switch";

  private static final Set<String> CONSTANT_TYPES =
      Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double", "String");

  /**
   * A method with a body.
   *
   * @param owner its class's binary name, without the package
   * @param start the offset of {@code body}, which has its braces
   * @param line that of {@code start}
   */
  record Method(String owner, String name, String body, int start, int line) {}

  private final JavaCursor cursor;
  private final Map<String, String> imports = new HashMap<>();
  private final Map<String, String> declarations = new HashMap<>();
  private final Map<String, List<Method>> methods = new HashMap<>();

  Outline(String source) {
    this.cursor = new JavaCursor(source);
    members("", false);
  }

  /** The import of each simple name. */
  Map<String, String> imports() {
    return imports;
  }

  /**
   * For each name, the text of its declarations in this source, as far as that affects code which
   * uses the name.
   */
  Map<String, String> declarations() {
    return declarations;
  }

  /** The overloads of each method, by a key that is the same in another version of the source. */
  Map<String, List<Method>> methods() {
    return methods;
  }

  private void declare(String name, String owner, String text) {
    declarations.put(name, declarations.getOrDefault(name, "") + owner + ": " + text + "\n");
  }

  /** Reads up to the brace that ends a class, or to the end of the file. */
  private void members(String owner, boolean isInterface) {
    for (cursor.skipSpace(); !cursor.isAtEnd() && !cursor.startsWith("}"); cursor.skipSpace()) {
      int start = cursor.offset();
      char end = cursor.findOutsideParentheses("=;{");
      String header = cursor.textFrom(start);
      int parameters = header.indexOf('(');
      if (parameters >= 0) {
        method(owner, isInterface, header, lastWord(header.substring(0, parameters)), end == '{');
      } else if (end == '{') {
        type(owner, header);
      } else if (header.startsWith("import ")) {
        imports.put(lastWord(header), header);
        cursor.step();
      } else {
        field(owner, header, start);
      }
    }
    cursor.step();
  }

  private void type(String outer, String header) {
    declare(EVERYTHING, outer, header);
    List<String> words = List.of(header.replace('\n', ' ').split(" "));
    boolean isEnum = words.contains("enum");
    boolean isInterface = words.contains("interface");
    String name =
        words.get(words.indexOf(isEnum ? "enum" : isInterface ? "interface" : "class") + 1);
    String owner = outer.isEmpty() ? name : outer + "$" + name;
    cursor.step();
    if (isEnum) {
      constants(owner);
    }
    members(owner, isInterface);
  }

  private void constants(String owner) {
    List<String> names = new ArrayList<>();
    char end;
    do {
      cursor.skipSpace();
      int start = cursor.offset();
      cursor.find("(,;}");
      names.add(cursor.textFrom(start).strip());
      end = cursor.findOutsideParentheses(",;}");
      if (end != '}') {
        cursor.step();
      }
    } while (end == ',');
    for (String name : names) {
      declare(name, owner, "a constant");
    }
    declare(SWITCH, owner, names.toString());
  }

  private void field(String owner, String header, int start) {
    String name = lastWord(header);
    String type = lastWord(header.substring(0, header.lastIndexOf(name)));
    boolean hasValue = cursor.startsWith("=");
    while (cursor.findOutsideParentheses(";{") == '{') {
      cursor.skipPair("{}");
    }
    // javac copies a constant's value into its users, and into other constants.
    if (hasValue && CONSTANT_TYPES.contains(type)) {
      declare(EVERYTHING, owner, cursor.textFrom(start));
    } else {
      declare(name, owner, header);
    }
    cursor.step();
  }

  private void method(
      String owner, boolean isInterface, String header, String name, boolean hasBody) {
    // A lambda implements an interface's method without naming it, so a search for the name would
    // miss the lambda.
    declare(isInterface ? EVERYTHING : name, owner, header);
    if (!hasBody) {
      cursor.step();
      return;
    }
    int start = cursor.offset();
    int line = cursor.line();
    cursor.skipPair("{}");
    methods
        .computeIfAbsent(owner + "." + name, key -> new ArrayList<>())
        .add(new Method(owner, name, cursor.textFrom(start), start, line));
  }

  private static String lastWord(String text) {
    String stripped = text.stripTrailing();
    int start = stripped.length();
    while (start > 0 && Character.isJavaIdentifierPart(stripped.charAt(start - 1))) {
      start--;
    }
    return stripped.substring(start);
  }
}
