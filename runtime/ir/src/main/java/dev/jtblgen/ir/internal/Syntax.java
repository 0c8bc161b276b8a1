package dev.jtblgen.ir.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/**
 * How names and strings are spelled in IR. They are strings of bytes, held one byte to a {@code
 * char}.
 */
public final class Syntax {
  /** The selection kinds of a comdat, in the order of their numbers in bitcode. */
  public static final List<String> COMDAT_KINDS =
      List.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");

  /** The keywords that sanitizers put on a variable, in the order of their bits in bitcode. */
  public static final List<String> SANITIZER_WORDS =
      List.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_memtag",
          "sanitize_address_dyninit");

  private static final String HEX = "0123456789ABCDEF";

  private Syntax() {}

  /** Whether a name may hold this character without being quoted. */
  public static boolean isNameCharacter(int c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.'
        || c == '$'
        || c == '-';
  }

  /** A name without its sigil, in quotes if it needs them. */
  public static String name(String name) {
    boolean plain = !name.isEmpty() && (name.charAt(0) < '0' || name.charAt(0) > '9');
    for (int i = 0; plain && i < name.length(); i++) {
      plain = isNameCharacter(name.charAt(i));
    }
    return plain ? name : quote(name);
  }

  /** A string in quotes. Text with a character that is not a byte is taken as UTF-8. */
  public static String quote(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 0xff) {
        return quote(new String(text.getBytes(UTF_8), ISO_8859_1));
      }
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        out.append('\\').append(HEX.charAt(c >> 4)).append(HEX.charAt(c & 15));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }

  /** Every global needs a name in the end, so a numbered one gets a name that is not taken. */
  public static String numberedGlobal(String number, Set<String> taken) {
    String name = "__unnamed_" + number;
    while (taken.contains(name)) {
      name += "_";
    }
    return name;
  }

  /** The items, with commas between them. */
  public static String join(List<?> items) {
    StringJoiner text = new StringJoiner(", ");
    for (Object item : items) {
      text.add(item.toString());
    }
    return text.toString();
  }

  /** The word for a constant of one of the enums of the IR. */
  public static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
