package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Escapes a description's text for Java source. All such text goes through this class, so none can
 * be read as code.
 */
public final class JavaText {
  /** Below the 65,535 bytes of a class-file constant, at three bytes for each character. */
  private static final int LONGEST_CONSTANT = 20_000;

  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final int COMMENT_WIDTH = 88;
  private static final int LONGEST_ROW = 4;
  private static final int ROW_WIDTH = 140;

  private JavaText() {}

  /** An expression, in ASCII, whose value is {@code text}. */
  public static CodeBlock string(String text) {
    return CodeBlock.of("$L", quoted(text));
  }

  public static String quoted(String text) {
    if (text.length() > LONGEST_CONSTANT) {
      return quoted(text.substring(0, LONGEST_CONSTANT))
          + ".concat("
          + quoted(text.substring(LONGEST_CONSTANT))
          + ")";
    }
    StringBuilder literal = new StringBuilder("\"");
    for (int index = 0; index < text.length(); index++) {
      char each = text.charAt(index);
      switch (each) {
        case '"', '\\' -> literal.append('\\').append(each);
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        case '\t' -> literal.append("\\t");
        default -> literal.append(each < ' ' || each > '~' ? unicodeEscape(each) : each);
      }
    }
    return literal.append('"').toString();
  }

  static String unicodeEscape(char character) {
    return "\\u" + HexFormat.of().toHexDigits(character);
  }

  /** An integer literal of the narrowest type that holds it. */
  public static CodeBlock number(long value) {
    return CodeBlock.of("$L", literal(value));
  }

  /** The text of {@link #number}. */
  public static String literal(long value) {
    boolean readsBetterInHex = Math.abs(value) > 0xFFFF && value > 0;
    String digits =
        readsBetterInHex
            ? "0x" + Long.toHexString(value).toUpperCase(Locale.ROOT)
            : Long.toString(value);
    return value == (int) value ? digits : digits + "L";
  }

  /** Whole lines of a comment that show {@code text}, which can hold no markup, tag or escape. */
  public static CodeBlock comment(String text) {
    StringBuilder lines = new StringBuilder();
    int lineStart = 0;
    for (String word : SPACES.split(text.strip(), -1)) {
      if (lines.length() > lineStart) {
        boolean isFull = lines.length() - lineStart + word.length() > COMMENT_WIDTH;
        lines.append(isFull ? '\n' : ' ');
        lineStart = isFull ? lines.length() : lineStart;
      }
      word.replace("*/", "*\0/").codePoints().forEach(each -> lines.append(inComment(each)));
    }
    return CodeBlock.of("$L\n", lines.toString());
  }

  private static String inComment(int character) {
    return switch (character) {
      case 0 -> "&zwj;";
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '&' -> "&amp;";
      case '@', '\\' -> "&#" + character + ";";
      default ->
          character < ' ' || character > '~'
              ? "&#" + character + ";"
              : Character.toString(character);
    };
  }

  /** Expressions with commas between them, at which a long line may break. */
  public static CodeBlock list(List<CodeBlock> items) {
    return CodeBlock.join(items, ",$W");
  }

  /** An expression for a {@code List}, with one expression for each item. */
  public static <T> CodeBlock listOf(List<T> items, Function<T, CodeBlock> expression) {
    return CodeBlock.of("$T.of($L)", List.class, list(items.stream().map(expression).toList()));
  }

  /** An expression for an {@code Optional}. */
  public static <T> CodeBlock optionalOf(Optional<T> value, Function<T, CodeBlock> expression) {
    return value.isPresent()
        ? CodeBlock.of("$T.of($L)", Optional.class, expression.apply(value.get()))
        : CodeBlock.of("$T.empty()", Optional.class);
  }

  /** Constants of one type, on a line each if there are many, so that a new one adds one line. */
  public static CodeBlock column(ClassName type, List<String> names) {
    return names.size() <= LONGEST_ROW
        ? constants(type, names)
        : names.stream()
            .map(name -> CodeBlock.of("\n$T.$L", type, name))
            .collect(CodeBlock.joining(","));
  }

  /** A long list with several constants in a line. One more changes only the line that it joins. */
  public static CodeBlock rows(ClassName type, List<String> names) {
    if (names.size() <= LONGEST_ROW) {
      return constants(type, names);
    }
    int qualifier = type.simpleName().length() + "., ".length();
    return Runs.split(names, name -> name, name -> qualifier + name.length(), ROW_WIDTH).stream()
        .map(
            row ->
                row.stream()
                    .map(name -> CodeBlock.of("$T.$L", type, name))
                    .collect(CodeBlock.joining(", ", "\n", "")))
        .collect(CodeBlock.joining(","));
  }

  /** Further arguments of a call: nothing, or a comma and a {@link #column}. */
  public static CodeBlock afterComma(ClassName type, List<String> names) {
    return afterComma(name -> type, names);
  }

  /** A list of constants of one type. */
  public static CodeBlock constants(ClassName type, List<String> names) {
    return list(names.stream().map(name -> CodeBlock.of("$T.$L", type, name)).toList());
  }

  /** Further arguments of a call, for constants that are not all in one class. */
  public static CodeBlock afterComma(Function<String, ClassName> typeOf, List<String> names) {
    String start = names.size() <= LONGEST_ROW ? ",$W" : ",\n";
    return names.stream()
        .map(name -> CodeBlock.of(start + "$T.$L", typeOf.apply(name), name))
        .collect(CodeBlock.joining(""));
  }
}
