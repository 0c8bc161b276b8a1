package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A POSIX extended regular expression, run as a Java one whose backtracking counts as work. */
final class PosixRegex {
  private static final List<String> CLASS_NAMES =
      List.of(
          "Alnum", "Alpha", "Blank", "Cntrl", "Digit", "Graph", "Lower", "Print", "Punct", "Space",
          "Upper", "XDigit");
  private static final int MOST_REPEATS = 255;

  private final World world;
  private final String source;
  private final long at;
  private final Pattern pattern;
  private int position;

  PosixRegex(World world, String source, long at) {
    this.world = world;
    this.source = source;
    this.at = at;
    world.spend(20 + 4L * source.length());
    try {
      this.pattern = Pattern.compile(alternatives(false), Pattern.DOTALL);
    } catch (PatternSyntaxException malformed) {
      throw invalid(malformed.getDescription().toLowerCase(Locale.ROOT));
    }
  }

  boolean isFoundIn(String text) {
    return pattern.matcher(new Metered(text)).find();
  }

  private String alternatives(boolean inGroup) {
    StringBuilder java = new StringBuilder();
    do {
      int start = position;
      while (position < source.length() && !at('|') && !(inGroup && at(')'))) {
        java.append(atom()).append(repetition());
      }
      if (position == start) {
        throw invalid("it or one of its alternatives is empty");
      }
      java.append(at('|') ? "|" : "");
    } while (accept('|'));
    return java.toString();
  }

  private String atom() {
    if (startsRepetition()) {
      throw invalid("'" + source.charAt(position) + "' has nothing to repeat");
    }
    char next = source.charAt(position++);
    return switch (next) {
      case '(' -> {
        String inner = at(')') || position == source.length() ? "" : alternatives(true);
        if (!accept(')')) {
          throw invalid("a '(' is never closed");
        }
        yield "(" + inner + ")";
      }
      case ')' -> throw invalid("a ')' closes nothing");
      case '[' -> bracket();
      case '.' -> ".";
      case '^' -> {
        if (startsRepetition()) {
          throw invalid("'^' cannot be repeated");
        }
        yield "\\A";
      }
      case '$' -> "\\z";
      case '\\' -> {
        char escaped = take("it ends in a backslash");
        yield escaped >= '1' && escaped <= '9' ? "\\" + escaped : literal(escaped);
      }
      default -> literal(next);
    };
  }

  private boolean startsRepetition() {
    return at('*')
        || at('+')
        || at('?')
        || (at('{')
            && position + 1 < source.length()
            && Character.isDigit(source.charAt(position + 1)));
  }

  private String repetition() {
    if (!startsRepetition()) {
      return "";
    }
    int start = position;
    if (source.charAt(position++) == '{') {
      int count = 0;
      for (char next = take("a '{' is never closed");
          next != '}';
          next = take("a '{' is never closed")) {
        count = Character.isDigit(next) ? count * 10 + next - '0' : 0;
        if (count > MOST_REPEATS) {
          throw invalid("a count is above " + MOST_REPEATS);
        }
      }
    }
    return source.substring(start, position);
  }

  private String bracket() {
    if (source.startsWith("[:<:]]", position) || source.startsWith("[:>:]]", position)) {
      position += "[:<:]]".length();
      return source.charAt(position - 4) == '<' ? "(?<!\\w)(?=\\w)" : "(?<=\\w)(?!\\w)";
    }

    StringBuilder java = new StringBuilder(accept('^') ? "[^" : "[");
    do {
      if (source.startsWith("[:", position)) {
        java.append(namedClass());
        continue;
      }
      java.append(member());
      if (at('-') && !source.startsWith("-]", position)) {
        position++;
        java.append('-').append(member());
      }
    } while (!accept(']'));
    return java.append(']').toString();
  }

  /** One character in brackets, which may be written {@code [.c.]} or {@code [=c=]}. */
  private String member() {
    for (String mark : List.of(".", "=")) {
      if (source.startsWith("[" + mark, position)) {
        if (!source.startsWith(mark + "]", position + 3)) {
          throw invalid("a collating element must be one character");
        }
        position += "[.c.]".length();
        return literal(source.charAt(position - 3));
      }
    }
    return literal(take("a '[' is never closed"));
  }

  private String namedClass() {
    for (String name : CLASS_NAMES) {
      String spelling = "[:" + name.toLowerCase(Locale.ROOT) + ":]";
      if (source.startsWith(spelling, position)) {
        position += spelling.length();
        return "\\p{" + name + "}";
      }
    }
    throw invalid("unknown character class");
  }

  private static String literal(char character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }

  private boolean at(char wanted) {
    return position < source.length() && source.charAt(position) == wanted;
  }

  private boolean accept(char wanted) {
    boolean found = at(wanted);
    position += found ? 1 : 0;
    return found;
  }

  private char take(String problemAtEnd) {
    if (position == source.length()) {
      throw invalid(problemAtEnd);
    }
    return source.charAt(position++);
  }

  private EvaluationError invalid(String reason) {
    return new EvaluationError(
        "invalid-regex",
        at,
        "'" + ByteStrings.decode(source) + "' is not a regular expression: " + reason);
  }

  private final class Metered implements CharSequence {
    private final String text;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      world.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
