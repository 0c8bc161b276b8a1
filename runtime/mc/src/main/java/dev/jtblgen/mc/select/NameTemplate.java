package dev.jtblgen.mc.select;

import java.util.List;

/** Matches names against a template with alternatives, such as {@code load{.row,.col}.f16}. */
final class NameTemplate {
  private NameTemplate() {}

  /** If the name fits, adds the index of the alternative that it has in each pair of braces. */
  static boolean matches(String template, String name, List<Selection> choices) {
    return matches(template, 0, name, 0, choices);
  }

  private static boolean matches(
      String template, int from, String name, int at, List<Selection> choices) {
    int open = template.indexOf('{', from);
    int length = (open < 0 ? template.length() : open) - from;
    if (!name.regionMatches(at, template, from, length)) {
      return false;
    }
    int next = at + length;
    if (open < 0) {
      return next == name.length();
    }
    int close = template.indexOf('}', open);
    for (int start = open + 1, index = 0; start <= close; index++) {
      int comma = template.indexOf(',', start);
      int end = comma < 0 || comma > close ? close : comma;
      // One alternative may be the start of another, so a later mismatch tries the next.
      if (name.regionMatches(next, template, start, end - start)) {
        choices.add(Selection.immediate(index));
        if (matches(template, close + 1, name, next + end - start, choices)) {
          return true;
        }
        choices.remove(choices.size() - 1);
      }
      start = end + 1;
    }
    return false;
  }
}
