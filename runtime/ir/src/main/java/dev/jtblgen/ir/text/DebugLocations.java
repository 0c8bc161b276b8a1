package dev.jtblgen.ir.text;

import dev.jtblgen.ir.DebugLocation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the file, line and column of a {@code !DILocation}, by reading only the nodes it needs. */
final class DebugLocations {
  private final Lexer lexer;
  private final Outline outline;
  private final Map<String, Optional<DebugLocation>> locations = new HashMap<>();
  private final Map<String, String> filesOfScopes = new HashMap<>();

  DebugLocations(Lexer lexer, Outline outline) {
    this.lexer = lexer;
    this.outline = outline;
  }

  /** The location that the current token stands for, if any. The lexer stays where it is. */
  @Nullable DebugLocation peek() {
    if (!lexer.is(Lexer.Kind.METADATA)) {
      return null;
    }
    String number = lexer.isNumbered() ? lexer.text() : "";
    Optional<DebugLocation> found = locations.get(number);
    if (found == null) {
      int resume = lexer.offset();
      found = location(number.isEmpty() ? fields() : fieldsOf(number));
      lexer.seek(resume);
      if (!number.isEmpty()) {
        locations.put(number, found);
      }
    }
    return found.orElse(null);
  }

  /** Line 0 marks code that belongs to no one statement. */
  private Optional<DebugLocation> location(Map<String, String> fields) {
    long line = number(fields.get("line"));
    if (line == 0) {
      return Optional.empty();
    }
    String scope = fields.getOrDefault("scope", "");
    String file = filesOfScopes.get(scope);
    if (file == null) {
      Map<String, String> path = fieldsOf(fieldsOf(scope).getOrDefault("file", ""));
      file =
          DebugLocation.pathOf(
              path.getOrDefault("directory", ""), path.getOrDefault("filename", ""));
      filesOfScopes.put(scope, file);
    }
    return Optional.of(new DebugLocation(file, line, number(fields.get("column"))));
  }

  private static long number(@Nullable String digits) {
    try {
      return digits == null ? 0 : Long.parseLong(digits);
    } catch (NumberFormatException malformed) {
      return 0;
    }
  }

  private Map<String, String> fieldsOf(String number) {
    Integer definition = outline.debugNodes.get(number);
    if (definition == null) {
      return Map.of();
    }
    lexer.seek(definition);
    return fields();
  }

  /** The first token of each field of the node that starts at the current token. */
  private Map<String, String> fields() {
    Map<String, String> fields = new HashMap<>();
    lexer.advance();
    lexer.expect('(');
    while (!lexer.is(')') && !lexer.is(Lexer.Kind.END)) {
      if (lexer.is(Lexer.Kind.LABEL)) {
        fields.put(lexer.take(), lexer.text());
      } else if (lexer.is('(')) {
        lexer.parenthesized();
      } else {
        lexer.advance();
      }
    }
    return fields;
  }
}
