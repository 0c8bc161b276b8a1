package dev.jtblgen.loader.internal.baseline;

import java.util.Random;

/** Random bodies that compute with integers. Few parentheses are written, so precedence counts. */
final class RandomCode {
  private final Random random;

  RandomCode(int seed) {
    this.random = new Random(seed);
  }

  String body() {
    return "%s %s %s; if (%s) return %s; return %s;"
        .formatted(
            pick("a b"),
            pick("+= -= *= /= %= &= |= ^= <<= >>= >>>="),
            integer(2),
            test(3),
            integer(3),
            random.nextBoolean() ? integer(4) : test(2));
  }

  private String pick(String words) {
    String[] choices = words.split(" ");
    return choices[random.nextInt(choices.length)];
  }

  private String integer(int depth) {
    if (depth == 0) {
      return random.nextBoolean()
          ? pick("a b")
          : pick(
              "1 5 6 -1 -2 127 128 -32769 0x80000000 -2147483648 0b101 'z' 33L 0xFFFF_FFFFL"
                  + " -9223372036854775808L 0x8000000000000000L -0x10 Integer.MAX_VALUE");
    }
    String left = integer(depth - 1);
    String right = integer(random.nextInt(depth));
    return switch (random.nextInt(8)) {
      case 0 -> pick("- ~ +") + " " + left;
      case 1 -> "(" + pick("int long short byte char") + ") " + left;
      case 2 -> "(%s ? %s : (long) (%s))".formatted(test(depth - 1), left, right);
      case 3 -> "Math.%s(%s, %s)".formatted(pick("max min floorMod"), left, right);
      case 4 -> "(" + left + " " + pick("& | ^") + " " + right + ")";
      default -> left + " " + pick("+ - * / % << >> >>>") + " " + right;
    };
  }

  private String test(int depth) {
    if (depth == 0) {
      return integer(1) + " " + pick("== != < <= > >=") + " " + integer(0);
    }
    return switch (random.nextInt(5)) {
      case 0 -> "!(" + test(depth - 1) + ")";
      case 1 -> "(%s) %s (%s)".formatted(test(depth - 1), pick("== !="), test(0));
      default -> test(depth - 1) + " " + pick("&& && || || & | ^") + " " + test(depth - 1);
    };
  }
}
