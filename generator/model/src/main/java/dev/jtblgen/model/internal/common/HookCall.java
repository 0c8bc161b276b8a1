package dev.jtblgen.model.internal.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A use of a hook. {@code decode<5>} and {@code decode<12>} are uses of one, with an argument. */
public record HookCall(String name, List<Argument> arguments) {
  /** A name, perhaps qualified, and perhaps with template arguments. */
  private static final Pattern NAME =
      Pattern.compile("(?s)\\s*(?:\\w+::)*(\\w+)\\s*(?:<(.*)>\\s*)?");

  private static final Pattern NUMBER =
      Pattern.compile("-?(0[xX]\\p{XDigit}{1,15}|0|[1-9]\\d{0,17})");
  private static final String CLASS_SUFFIX = "RegClassID";

  /** What a template argument is in Java. */
  public enum Type {
    INT,
    LONG,
    BOOLEAN,
    CHAR,
    REGISTER,
    REGISTER_CLASS,
    /** Any other, such as a type or a constant of a C++ enum, without its qualifier. */
    WORD
  }

  /** A template argument: its digits, its character, or its name. */
  public record Argument(Type type, String text) {}

  /** The call that {@code text} spells, unless it is more than a name, as a lambda is. */
  static Optional<HookCall> parse(String text, Description description) {
    Matcher parts = NAME.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    List<Argument> arguments = new ArrayList<>();
    String list = Objects.requireNonNullElse(parts.group(2), "");
    int depth = 0;
    int start = 0;
    for (int at = 0; at <= list.length() && !list.isBlank(); at++) {
      char next = at == list.length() ? ',' : list.charAt(at);
      depth += next == '<' || next == '(' ? 1 : next == '>' || next == ')' ? -1 : 0;
      if (next == ',' && (depth == 0 || at == list.length())) {
        arguments.add(argument(list.substring(start, at).strip(), description));
        start = at + 1;
      }
    }
    return Optional.of(new HookCall(Identifiers.method(parts.group(1)), List.copyOf(arguments)));
  }

  private static Argument argument(String text, Description description) {
    if (NUMBER.matcher(text).matches()) {
      long value = Long.decode(text);
      return new Argument(value == (int) value ? Type.INT : Type.LONG, Long.toString(value));
    }
    if (text.equals("true") || text.equals("false")) {
      return new Argument(Type.BOOLEAN, text);
    }
    if (text.matches("'\\w'")) {
      return new Argument(Type.CHAR, text.substring(1, 2));
    }
    String word = text.replaceFirst("^(\\w+::)+(?=\\w+$)", "");
    boolean namesClass = word.endsWith(CLASS_SUFFIX);
    return description
        .records()
        .find(namesClass ? word.substring(0, word.length() - CLASS_SUFFIX.length()) : word)
        .filter(it -> it.isSubclassOf(namesClass ? "RegisterClass" : "Register"))
        .filter(it -> namesClass || text.equals(it.getString("Namespace") + "::" + word))
        .map(
            it ->
                new Argument(
                    namesClass ? Type.REGISTER_CLASS : Type.REGISTER, description.names().of(it)))
        .orElse(new Argument(Type.WORD, word));
  }

  /** The types of the arguments. */
  public List<Type> types() {
    return arguments.stream().map(Argument::type).toList();
  }
}
