package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes the statements of one long table as plain text. JavaPoet pays for each piece of a block,
 * twice over, and the tables of a large target would have millions of them.
 */
public final class TableText {
  /** Leaves room for the indentation of a method in a nested class. */
  private static final int WIDTH = 92;

  private static final String CONTINUATION = "\n    ";

  private final Set<String> ambiguous;
  private final Set<ClassName> imported = new HashSet<>();
  private final StringBuilder text = new StringBuilder();
  private CodeBlock.Builder code = CodeBlock.builder();
  private int column;

  /**
   * For the statements of one source file, none of which may be dropped.
   *
   * @param ambiguous simple names that the file may use for other types as well
   */
  public TableText(Set<String> ambiguous) {
    this.ambiguous = ambiguous;
  }

  /** Appends Java that names no type and holds no line break. */
  public TableText add(String java) {
    text.append(java);
    column += java.length();
    return this;
  }

  /** Appends what is too rare to be worth writing as text. */
  public TableText add(CodeBlock block) {
    flush();
    code.add(block);
    return this;
  }

  /** Appends a constant or a static method of a top-level type. */
  public TableText member(ClassName type, String name) {
    // JavaPoet has to see a type once to import it.
    if (imported.add(type) || ambiguous.contains(type.simpleName())) {
      add(CodeBlock.of("$T", type));
      column += type.simpleName().length();
    } else {
      add(type.simpleName());
    }
    return add(".").add(name);
  }

  /** Appends constants with commas between them, over as many lines as they need. */
  public TableText members(ClassName type, List<String> names) {
    for (int index = 0; index < names.size(); index++) {
      if (index > 0) {
        add(",");
        if (column + type.simpleName().length() + names.get(index).length() + 2 > WIDTH) {
          line().add("    ");
        } else {
          add(" ");
        }
      }
      member(type, names.get(index));
    }
    return this;
  }

  /** Appends a string literal. */
  public TableText string(String value) {
    return add(JavaText.quoted(value));
  }

  /** Appends a link of a chain of calls, on a new line if it does not fit on this one. */
  public TableText link(String java) {
    return (column + java.length() > WIDTH ? line() : this).add(java);
  }

  /** Goes on with the statement on a new line. */
  public TableText line() {
    text.append(CONTINUATION);
    column = CONTINUATION.length() - 1;
    return this;
  }

  /** Ends the statement, and returns it. */
  public CodeBlock end() {
    add(";\n").flush();
    CodeBlock statement = code.build();
    code = CodeBlock.builder();
    column = 0;
    return statement;
  }

  private void flush() {
    code.add("$L", text.toString());
    text.setLength(0);
  }
}
