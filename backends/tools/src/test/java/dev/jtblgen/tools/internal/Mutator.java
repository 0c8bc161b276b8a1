package dev.jtblgen.tools.internal;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a text. Most changes keep its syntax, so that they reach what lies behind a parser. */
final class Mutator {
  private static final Pattern TOKEN = Pattern.compile("\"[^\"\n]*\"|\\w+|\\S");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d\\w*|(?<=[a-z])\\d+\\b");
  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*");
  private static final Pattern STRING = Pattern.compile("\"[^\"\n]*\"");
  private static final Pattern LINE = Pattern.compile("[^\n]+\n?");
  private static final List<String> NUMBERS =
      List.of(
          ("0 1 2 3 5 8 16 24 31 32 33 63 64 65 128 255 256 4096 65535 65536 16777216 268435455"
                  + " 2147483647 2147483648 4294967295 4294967296 9223372036854775807"
                  + " 18446744073709551615 99999999999999999999 -1 -2147483648 -9223372036854775808")
              .split(" "));
  private static final List<String> JUNK =
      List.of(
          "",
          " ",
          "\n",
          "\r",
          "\0",
          ",",
          ";",
          ":",
          "(",
          ")",
          "[",
          "]",
          "{",
          "}",
          "{}",
          "[]",
          "'",
          "\"",
          "\\",
          "\\\\u",
          "*/",
          "/*",
          "//",
          "$",
          "$L",
          "%",
          "%s",
          "#",
          "@",
          "-",
          ".",
          "_",
          "?",
          "\u00e9",
          "\u00a0",
          "\ud83d\ude00",
          "1e999999999");

  private final Random random;

  Mutator(long seed) {
    // The first numbers of neighbouring seeds are alike.
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String number() {
    return pick(NUMBERS);
  }

  /** The text after one to three changes. */
  String damage(String text) {
    String damaged = change(text);
    for (int more = below(3); more > 0; more--) {
      damaged = change(damaged);
    }
    return damaged;
  }

  String change(String text) {
    int kind = below(20);
    Pattern unit =
        kind < 5 ? NUMBER : kind < 11 ? WORD : kind < 13 ? STRING : kind < 17 ? LINE : TOKEN;
    List<MatchResult> all = unit.matcher(text).results().toList();
    if (all.isEmpty()) {
      return text + pick(JUNK);
    }
    int index = below(all.size());
    MatchResult victim = all.get(index);
    String old = victim.group();
    // A neighbour is the most likely to be of the same kind.
    int near = Math.floorMod(index + below(41) - 20, all.size());
    String other = (random.nextBoolean() ? all.get(near) : pick(all)).group();
    String replacement =
        switch (kind) {
          case 0, 1, 2, 3, 4 -> number();
          case 11 ->
              new StringBuilder(old).insert(1 + below(old.length() - 1), pick(JUNK)).toString();
          case 12 -> random.nextBoolean() ? other : "\"\"";
          case 13, 14, 15 -> "";
          case 16 -> old + other;
          case 17 -> pick(JUNK);
          case 18 ->
              below(4) == 0 && old.length() + other.length() < 100
                  ? (old + pick(List.of("", " ", other))).repeat(20_000)
                  : other;
          case 19 -> pick(JUNK) + old;
          default -> other;
        };
    return text.substring(0, victim.start()) + replacement + text.substring(victim.end());
  }
}
