package dev.jtblgen.emit.internal.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.internal.text.JsonEscapes;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes any text safe inside a string of another language. No quotes are added, but for JSON. */
public final class Escapes {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Escapes() {}

  /** Octal escapes end after three digits, where hexadecimal ones would take in what follows. */
  public static String c(String text) {
    StringBuilder out = new StringBuilder();
    for (byte each : text.getBytes(UTF_8)) {
      int code = each & 0xFF;
      // A question mark could start a trigraph.
      out.append(
          code == '?'
              ? "\\?"
              : common(code)
                  .orElseGet(() -> "\\" + Integer.toOctalString(512 | code).substring(1)));
    }
    return out.toString();
  }

  public static String java(String text) {
    StringBuilder out = new StringBuilder();
    text.chars().forEach(code -> out.append(common(code).orElseGet(() -> unicode(code))));
    return out.toString();
  }

  public static String rust(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            code ->
                out.append(common(code).orElseGet(() -> "\\u{" + Integer.toHexString(code) + "}")));
    return out.toString();
  }

  private static Optional<String> common(int code) {
    return switch (code) {
      case '"', '\\' -> Optional.of("\\" + (char) code);
      case '\n' -> Optional.of("\\n");
      case '\r' -> Optional.of("\\r");
      case '\t' -> Optional.of("\\t");
      default ->
          code >= ' ' && code <= '~' ? Optional.of(Character.toString(code)) : Optional.empty();
    };
  }

  private static String unicode(int code) {
    return "\\u" + HexFormat.of().toHexDigits((char) code);
  }

  /** One line of text, which may stand in a table's cell. */
  public static String markdown(String text) {
    StringBuilder out = new StringBuilder();
    for (char each : oneLine(text).toCharArray()) {
      out.append("\\`*_{}[]()<>#+-.!|~&$@:=".indexOf(each) >= 0 ? "\\" : "").append(each);
    }
    return out.toString();
  }

  /** The text with a space for each character that could end a line or steer a terminal. */
  public static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Maps, lists, numbers, booleans and text as ASCII JSON, which is also safe in a script. */
  public static String json(@Nullable Object value) {
    StringBuilder out = new StringBuilder();
    json(value, out);
    return out.toString();
  }

  private static void json(@Nullable Object value, StringBuilder out) {
    String separator = "";
    if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json(entry.getKey().toString(), out.append(separator));
        json(entry.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof Collection<?> list) {
      out.append('[');
      for (Object element : list) {
        json(element, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.append(value);
    } else {
      out.append(JsonEscapes.SCRIPT.quote(value.toString()));
    }
  }
}
