package dev.jtblgen.model.internal.common;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;

/** Turns a description's names into Java identifiers. */
public final class Identifiers {
  /** Name order in which runs of digits count as numbers: R2 comes before R10. */
  public static final Comparator<String> NATURAL_ORDER = Identifiers::compareNaturally;

  private static final Set<String> RESERVED =
      Set.of(
          ("_ abstract assert boolean break byte case catch char class const continue default do"
                  + " double else enum extends false final finally float for goto if implements"
                  + " import instanceof int interface long native new null package permits private"
                  + " protected public record return sealed short static strictfp super switch"
                  + " synchronized this throw throws transient true try var void volatile while"
                  + " yield")
              .split(" "));

  /** The methods that every Java object has, which a generated one must not be named after. */
  private static final Set<String> OBJECT_METHODS =
      Set.of("clone equals finalize getClass hashCode notify notifyAll toString wait".split(" "));

  private Identifiers() {}

  /** {@code name} with an underscore for whatever Java would not take. */
  public static String of(String name) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < name.length(); index++) {
      char each = name.charAt(index);
      text.append(each < 0x80 && Character.isLetterOrDigit(each) ? each : '_');
    }
    if (text.isEmpty() || Character.isDigit(text.charAt(0))) {
      text.insert(0, '_');
    }
    return RESERVED.contains(text.toString()) ? text + "_" : text.toString();
  }

  /** {@code name} as a method or variable: {@code PTXTarget} gives {@code ptxTarget}. */
  public static String member(String name) {
    int capitals = 0;
    while (capitals < name.length() && Character.isUpperCase(name.charAt(capitals))) {
      capitals++;
    }
    boolean nextWordStarts =
        capitals > 1 && capitals < name.length() && Character.isLowerCase(name.charAt(capitals));
    int end = nextWordStarts ? capitals - 1 : capitals;
    return method(name.substring(0, end).toLowerCase(Locale.ROOT) + name.substring(end));
  }

  /** {@code name} as a method, with its case kept. */
  public static String method(String name) {
    String identifier = of(name);
    return OBJECT_METHODS.contains(identifier) ? identifier + "_" : identifier;
  }

  /** {@code name} with a capital first letter. */
  public static String type(String name) {
    return of(
        name.isEmpty() ? name : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1));
  }

  /** {@code name} with as many underscores after it as make it new to {@code taken}. */
  public static String claim(String name, Set<String> taken) {
    String candidate = name;
    while (!taken.add(candidate)) {
      candidate += "_";
    }
    return candidate;
  }

  /** Whether {@code name} can be a Java package. */
  public static boolean isPackage(String name) {
    return Arrays.stream(name.split("\\.", -1)).allMatch(part -> of(part).equals(part));
  }

  private static int compareNaturally(String first, String second) {
    int left = 0;
    int right = 0;
    while (left < first.length() && right < second.length()) {
      int leftDigits = digitsAt(first, left);
      int rightDigits = digitsAt(second, right);
      if (leftDigits > 0 && rightDigits > 0 && leftDigits != rightDigits) {
        return leftDigits - rightDigits;
      }
      if (first.charAt(left) != second.charAt(right)) {
        return first.charAt(left) - second.charAt(right);
      }
      left++;
      right++;
    }
    return first.length() - second.length();
  }

  private static int digitsAt(String text, int start) {
    int end = start;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return end - start;
  }
}
