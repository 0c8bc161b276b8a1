package dev.jtblgen.model.internal.pattern;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The body of a Java method from a description, and the name of the record that has it. */
public record Code(String record, String body) {
  private static final Pattern ONE_EXPRESSION =
      Pattern.compile("\\s*return\\s+((?:[^;/]|/(?![/*]))++);\\s*");

  /** The expression, if the body does nothing but return one. */
  public Optional<String> onlyExpression() {
    Matcher matcher = ONE_EXPRESSION.matcher(body);
    return matcher.matches()
        ? Optional.of(matcher.group(1).strip().replaceAll("\\s*\n\\s*", " "))
        : Optional.empty();
  }
}
