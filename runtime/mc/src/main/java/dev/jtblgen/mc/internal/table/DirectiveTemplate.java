package dev.jtblgen.mc.internal.table;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement of the target's own, and the directive of GNU's assembler that it stands for. In
 * both, {@code $x} is any text. An empty {@code meaning} does nothing.
 */
public record DirectiveTemplate(String written, String meaning) {
  private static final Pattern TOKEN = Pattern.compile("\\$x|\\w+|\\S");

  /**
   * The directive that a statement stands for, if the statement matches. Case and blanks are
   * ignored.
   */
  public Optional<String> rewrite(String statement) {
    StringBuilder regex = new StringBuilder();
    boolean hasText = false;
    int end = 0;
    for (Matcher token = TOKEN.matcher(written); token.find(); end = token.end()) {
      boolean isText = token.group().equals("$x");
      // Two words must not run together.
      regex.append(token.start() > end ? "(?!(?<=\\w)\\w)" : "").append("\\s*");
      regex.append(!isText ? Pattern.quote(token.group()) : hasText ? "\\1" : "(\\S.*?)");
      hasText |= isText;
    }
    Matcher found = Pattern.compile(regex + "\\s*", Pattern.CASE_INSENSITIVE).matcher(statement);
    return found.matches()
        ? Optional.of(hasText ? meaning.replace("$x", found.group(1)) : meaning)
        : Optional.empty();
  }
}
