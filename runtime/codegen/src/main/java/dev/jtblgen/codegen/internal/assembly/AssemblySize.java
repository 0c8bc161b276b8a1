package dev.jtblgen.codegen.internal.assembly;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Bounds the bytes that a text assembles to, so that branches around it reach. It knows the usual
 * directives, and counts any other statement as the longest instruction.
 */
final class AssemblySize {
  private static final long MOST = 1 << 24;
  private static final Pattern LABELS = Pattern.compile("^(\\s*[\\w.$]+:)*");
  private static final Pattern DATA =
      Pattern.compile(
          "\\.(\\d?byte|short|[hd]?word|long|int|quad|float|double|inst.*)|d[bwl]|dc\\..");

  private final int longest;
  private final String comment;

  AssemblySize(int longest, String comment) {
    this.longest = longest;
    this.comment = comment;
  }

  int of(String text) {
    Deque<Long> repeats = new ArrayDeque<>();
    repeats.push(1L);
    long total = 0;
    for (String line : text.lines().toList()) {
      // The comment character may also start an immediate, so only whole lines count as comments.
      if (!comment.isEmpty() && line.strip().startsWith(comment)) {
        continue;
      }
      for (String statement : line.split(comment.equals(";") ? "[{$]" : ";", -1)) {
        String[] words = LABELS.matcher(statement).replaceFirst("").strip().split("\\s+", 2);
        String name = words[0].toLowerCase(Locale.ROOT);
        String[] arguments = (words.length > 1 ? words[1] : "").split(",", -1);
        if (name.equals(".rept") || name.startsWith(".irp")) {
          long count = name.equals(".rept") ? number(arguments[0]).orElse(1) : statement.length();
          repeats.push(Math.min(MOST, repeats.element() * count));
        } else if (name.equals(".endr") && repeats.size() > 1) {
          repeats.pop();
        } else if (!name.isEmpty()) {
          long bytes = Math.min(MOST, bytesOf(name, arguments, statement.length()));
          total = Math.min(MOST, total + repeats.element() * bytes);
        }
      }
    }
    return (int) total;
  }

  private long bytesOf(String name, String[] arguments, int length) {
    long first = number(arguments[0]).orElse(longest);
    return switch (name) {
      case ".space", ".skip", ".zero", ".balign", ".nops", "ds" -> first;
      case ".fill" -> first * (arguments.length > 1 ? number(arguments[1]).orElse(Long.BYTES) : 1);
      // Assemblers differ in whether .align counts bytes or bits.
      case ".p2align", ".align" -> first < Short.SIZE ? 1L << first : first;
      case ".ascii", ".asciz", ".string" -> length;
      default -> DATA.matcher(name).matches() ? (long) arguments.length * Long.BYTES : longest;
    };
  }

  private static OptionalLong number(String text) {
    try {
      return OptionalLong.of(Math.max(0, Math.min(MOST, Long.decode(text.strip()))));
    } catch (NumberFormatException expression) {
      return OptionalLong.empty();
    }
  }
}
