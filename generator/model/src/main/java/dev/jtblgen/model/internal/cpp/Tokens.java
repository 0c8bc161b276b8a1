package dev.jtblgen.model.internal.cpp;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The tokens of a piece of C++, without its comments. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)//[^\n]*|/\\*.*?\\*/|(\\w++(?:::\\w++)*+|->|&&|\\|\\||<<|>>|[<>=!]=|\\+\\+|--|\\S)");

  private final List<String> all;
  private int at;

  Tokens(String code) {
    all = TOKEN.matcher(code).results().map(it -> it.group(1)).filter(Objects::nonNull).toList();
  }

  int count() {
    return all.size();
  }

  /** The token so far ahead, or the empty string. */
  String peek(int ahead) {
    return at + ahead < all.size() ? all.get(at + ahead) : "";
  }

  String take() {
    if (at >= all.size()) {
      throw new Untranslatable();
    }
    return all.get(at++);
  }

  /** Takes all of {@code expected}, or none. */
  boolean accept(String... expected) {
    for (int index = 0; index < expected.length; index++) {
      if (!peek(index).equals(expected[index])) {
        return false;
      }
    }
    at += expected.length;
    return true;
  }

  void expect(String... expected) {
    if (!accept(expected)) {
      throw new Untranslatable();
    }
  }
}
